// From what a reader types to what the index is asked. render/search_stubs.py writes the other side.

const UNSPACED = /[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff]+/g;
const ARXIV = /(?:^|arxiv[\s:.]*|\/(?:abs|pdf|html)\/)(?:(\d{4}\.\d{4,5})|([a-z-]+)(?:\.[a-z-]+)?(\/\d{7}))(?:v\d+)?(?:\.pdf)?\/?(?:[?#]\S*|\s*\[.*\])?$/i;
const DOI = /(?:^|doi:?\s*|\/)(10\.\d{4,9}(?:\.\d+)*\/\S+)$/i;

/** The arXiv id or DOI that the query is, in any of its usual forms. @param {string} query */
export function identifierIn(query) {
  const arxiv = ARXIV.exec(query);
  if (arxiv) return arxiv.slice(1).join("");
  return DOI.exec(query.replace(/%([0-7][0-9a-f])/gi, (code) => decodeURIComponent(code)))?.[1];
}

/** A whole title or id as the one word under which its page is indexed. @param {string} name */
export function keyOf(name) {
  return `zz${name.normalize("NFKD").toLowerCase().replace(/[^\p{L}\p{N}+#]/gu, "")}zz`;
}

/** The query without signs that the index leaves out, and with unspaced text in pairs of characters. @param {string} query */
export function wordsOf(query) {
  const pairs = (run) => Array.from({ length: Math.max(1, run.length - 1) }, (_, start) => run.slice(start, start + 2));
  return query
    .replace(/(?!\+)\p{S}/gu, "")
    .replace(UNSPACED, (run) => ` ${pairs(run).join(" ")} `)
    .trim();
}
