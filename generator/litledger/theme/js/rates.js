// Rates and their words, the same as analysis/rates.py and render/wording.py give.

/** Under this many papers a rate is shown as k of n only. */
export const MIN_PAPERS = 10;
const Z95 = 1.959963984540054;

/** @typedef {{letter: string, word: string, label: string}} State */
/** @type {State[]} */
export const STATES = [
  { letter: "y", word: "yes", label: "Met" },
  { letter: "p", word: "partial", label: "Partly met" },
  { letter: "n", word: "no", label: "Not found" },
  { letter: "x", word: "na", label: "Not applicable" },
  { letter: "u", word: "unanswered", label: "Unanswered" },
];
const BY_LETTER = Object.fromEntries(STATES.map((state) => [state.letter, state]));

/** @param {{states: string}} paper @param {{index: number}} question @returns {State} */
export const stateOf = (paper, question) => BY_LETTER[paper.states[question.index]];

/**
 * @typedef {object} Rate
 * @property {number} yes
 * @property {number} partial
 * @property {number} no
 * @property {number} na
 * @property {number} unanswered
 * @property {number} n The papers that the question was judged on.
 * @property {number} byModel How many of the n were assessed by a model.
 * @property {number} byHuman
 */

/**
 * Duplicates and retracted or withdrawn papers never enter a rate.
 * @param {import("./survey-data.js").Paper[]} papers @param {{index: number}} question @returns {Rate}
 */
export function rate(papers, { index }) {
  let [yes, partial, no, na, unanswered, byModel, byHuman] = [0, 0, 0, 0, 0, 0, 0];
  for (const paper of papers) {
    if (!paper.counted) continue;
    const letter = paper.states[index];
    if (letter === "x") na++;
    else if (letter === "u") unanswered++;
    else {
      if (letter === "y") yes++;
      else if (letter === "p") partial++;
      else no++;
      if (paper.assessor === "model") byModel++;
      else if (paper.assessor === "human") byHuman++;
    }
  }
  return { yes, partial, no, na, unanswered, n: yes + partial + no, byModel, byHuman };
}

/** The Wilson score interval at 95%. @param {number} k @param {number} n @returns {[number, number]} */
export function wilson(k, n) {
  const centre = k + Z95 ** 2 / 2;
  const spread = Z95 * Math.sqrt((k * (n - k)) / n + Z95 ** 2 / 4);
  const scale = n + Z95 ** 2;
  return [k === 0 ? 0 : (centre - spread) / scale, k === n ? 1 : (centre + spread) / scale];
}

/** A count with its thousands apart, whatever the reader's language. @type {(count: number) => string} */
export const number = new Intl.NumberFormat("en").format;

/** @param {number} count @param {string} noun */
export const plural = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @param {number} fraction */
export const wholePercent = (fraction) => Math.floor(fraction * 100 + 0.5);

/** @param {Rate} rate */
export const kOfN = ({ yes, n }) => (n ? `${number(yes)} of ${number(n)}` : "–");

/** Empty where there are too few papers for a percentage. Only none is 0%, and only all is 100%. @param {Rate} rate */
export function percent({ yes, n }) {
  if (n < MIN_PAPERS) return "";
  const whole = wholePercent(yes / n);
  return whole === 0 && yes > 0 ? "<1%" : whole === 100 && yes < n ? ">99%" : `${whole}%`;
}

/** Such as "29–52%", with decimals where the ends would be equal, or nothing for too few papers. @param {Rate} rate */
export function interval({ yes, n }) {
  if (n < MIN_PAPERS) return "";
  for (let decimals = 0; ; decimals++) {
    const [low, high] = wilson(yes, n).map((end) => wholePercent(end * 10 ** decimals) / 10 ** decimals);
    if (low < high || decimals === 3) return `${low.toFixed(decimals)}–${high.toFixed(decimals)}%`;
  }
}

/** Who is behind a rate's n papers, such as "3 assessed by a model, 9 by a person". @param {Rate} rate */
export function assessedBy({ n, byModel, byHuman }) {
  const unrecorded = n - byModel - byHuman;
  if (unrecorded === n) return n ? "assessor not recorded" : "";
  if (byModel === n || byHuman === n) return `${n > 1 ? "all " : ""}assessed by ${byModel ? "a model" : "a person"}`;
  const others = [byHuman && `${number(byHuman)} by a person`, unrecorded && `${number(unrecorded)} not recorded`];
  return [`${number(byModel)} assessed by a model`, ...others.filter(Boolean)].join(", ");
}
