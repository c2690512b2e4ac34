// Drafts in the browser. Each has a key of its own, so that starting or opening a scan never replaces another.

import { recall, remember } from "../storage.js";

/**
 * @typedef {object} Draft
 * @property {string} original The scan as it was opened.
 * @property {string} text The scan as it is now.
 * @property {string} file The scan's file name.
 * @property {string} paper The slug of the site's paper that it changes, or empty for a new paper.
 * @property {string} slug The folder name that was typed for a new paper.
 * @property {Record<string, string>} summaries The files that were written or opened, by tier.
 * @property {string} [title]
 * @property {number} [saved]
 */

/** @returns {string[]} */
const keys = () => recall("drafts")?.split(" ") ?? [];
const setKeys = (/** @type {string[]} */ kept) => remember("drafts", kept.join(" ") || null);

/** @returns {{key: string, draft: Draft}[]} The latest first. */
export function listDrafts() {
  const stored = keys().map((key) => ({ key, draft: JSON.parse(recall(key) ?? "null") }));
  return stored.filter(({ draft }) => draft).sort((one, other) => other.draft.saved - one.draft.saved);
}

/** @param {string} key */
export function discardDraft(key) {
  remember(key, null);
  setKeys(keys().filter((other) => other !== key));
}

/** Saves one draft again and again. */
export class Keeper {
  /** Whether another tab wrote to the draft, so that this one went on as a second. */
  forked = false;
  #last;

  /** @param {string} [key] That of the draft which is continued. */
  constructor(key) {
    this.key = key;
    this.#last = key && recall(key);
  }

  /** @param {Draft} draft @returns {boolean} Whether the browser took it. */
  save(draft) {
    const stored = this.key && recall(this.key);
    const overtaken = Boolean(stored) && stored !== this.#last;
    this.forked ||= overtaken;
    if (!this.key || overtaken) this.key = `draft-${crypto.getRandomValues(new BigUint64Array(1))[0].toString(36)}`;
    const text = JSON.stringify({ ...draft, saved: Date.now() });
    if (!remember(this.key, text)) return false;
    this.#last = text;
    return keys().includes(this.key) || setKeys([...keys(), this.key]);
  }
}
