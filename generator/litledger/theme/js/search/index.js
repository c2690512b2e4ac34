// Ask Pagefind's index, and give its results as plain text.

import { ROOT } from "../dom.js";
import { identifierIn } from "../ids.js";
import { keyOf, wordsLacking, wordsOf } from "./query.js";

/**
 * @typedef {{href: URL, title: string, note: string, excerpt: {word: string, matches: boolean}[]}} Result
 * @typedef {() => Promise<Result>} Hit A result that is fetched only when it is shown.
 */

const EXCERPT_WORDS = 28;
const WORDS_BEFORE_MATCH = 6;
const MOST_NAMESAKES = 8;
const RANKING = { metaWeights: { title: 10 } };
const SPACES = /[^\S\uFEFF]+/; // As Pagefind counts words.

let loading;

export function warmUp() {
  loading ??= load().catch((error) => {
    loading = undefined;
    throw error;
  });
  return loading;
}

async function load() {
  const folder = new URL("pagefind/", ROOT);
  const [{ createInstance }, parts] = await Promise.all([
    import(new URL("pagefind.js", folder)),
    fetch(new URL("parts.json", folder), { cache: "no-cache" }).then((response) => response.json()),
  ]);
  const pagefind = createInstance({ noWorker: true, ranking: RANKING });
  await pagefind.filters(); // Fails if the engine can't be loaded, for which merging would wait for ever.
  await Promise.all(parts.map((part) => pagefind.mergeIndex(new URL(`${part}/`, folder).href, { ranking: RANKING })));
  const filters = parts.length ? { not: { hidden: "yes" } } : {};
  return async (words) => (await pagefind.search(words, { filters })).results;
}

/**
 * The pages whose id or whole title is the query come first, and then the rest by Pagefind's ranking.
 * @param {string} query
 * @returns {Promise<Hit[]>}
 */
export async function find(query) {
  const search = await warmUp();
  const identifier = identifierIn(query);
  const exact = await named(search, keyOf(identifier ?? query));
  // For an id that it lacks, Pagefind would offer other papers whose ids start alike.
  const results = identifier ? [] : await byWords(search, wordsOf(query));
  const others = results.filter(({ id }) => !exact.some((result) => result.id === id));
  return [...exact, ...others].map((result) => async () => describe(await result.data()));
}

async function named(search, key) {
  const results = (await search(key)).filter((result) => result.matchedMetaFields?.includes("keys")).slice(0, MOST_NAMESAKES);
  const pages = await Promise.all(results.map((result) => result.data()));
  return results.filter((_, index) => pages[index].meta.keys.split(" ").includes(key));
}

/** To Pagefind `few-shot` is one word. Where no page writes it so, it is taken for two. */
async function byWords(search, query) {
  const results = await holding(search, query);
  const apart = query.replace(/(?<=\p{L})[\p{Pd}/](?=\p{L})/gu, " ");
  return results.length || apart === query ? results : holding(search, apart);
}

/** Pagefind ignores a word that no page has, or cuts it short: `Smith` would find every `s`. The best hit shows that. */
async function holding(search, query) {
  const results = (await search(query)).filter((result) => result.words.length || result.matchedMetaFields?.join() !== "keys");
  if (!results.length) return results;
  const { content, locations, meta } = await results[0].data();
  const words = content.split(SPACES);
  const matched = [...locations.map((place) => words[place]), ...(results[0].matchedMetaFields ?? []).map((name) => meta[name])];
  for (const word of wordsLacking(matched.join(" "), query)) {
    if (!(await search(`"${word}"`)).length) return []; // In quotes, `using` still finds `used`, and nothing is cut.
  }
  return results;
}

/** @returns {Result} */
function describe({ raw_url: address, meta, content, locations }) {
  const path = address.slice(1).replace(/^(papers\/[^/]+)\.paper\.html$/, "$1/");
  const kind = path.startsWith("checklist/") ? "Checklist question" : path.startsWith("papers/") ? "" : "Page";
  return {
    href: new URL(path, ROOT),
    title: meta.title,
    note: [kind, meta.note].filter(Boolean).join(" · "),
    excerpt: excerptOf(content.split(SPACES), meta.title.split(SPACES).length, new Set(locations)),
  };
}

/**
 * The stretch with the most matches. Pagefind's own excerpt is HTML, and would repeat the title.
 * @param {string[]} words
 * @param {number} first The first word after the title.
 * @param {Set<number>} matches
 */
function excerptOf(words, first, matches) {
  const places = [...matches].filter((place) => place >= first).sort((one, other) => one - other);
  const near = (start) => places.filter((place) => place >= start && place < start + EXCERPT_WORDS - WORDS_BEFORE_MATCH);
  const best = places.reduce((one, other) => (near(other).length > near(one).length ? other : one), places[0] ?? first);
  const start = Math.max(first, best - WORDS_BEFORE_MATCH);
  const shown = words.slice(start, start + EXCERPT_WORDS).map((word, index) => ({ word, matches: matches.has(start + index) }));
  const cut = { word: "…", matches: false };
  return [...(start > first ? [cut] : []), ...shown, ...(start + EXCERPT_WORDS < words.length ? [cut] : [])];
}
