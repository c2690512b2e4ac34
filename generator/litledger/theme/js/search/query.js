// From what a reader types to what the index is asked. render/search_stubs.py writes the other side.

const UNSPACED = /[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff]+/g;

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
