// What the browser remembers for this survey. Without storage, as in some private windows, nothing is remembered.

import { ROOT } from "./dom.js";

// Several surveys may share one host.
const scoped = (/** @type {string} */ key) => `litledger:${ROOT.pathname}:${key}`;

/** @param {string} key @returns {string | null} */
export function recall(key) {
  try {
    return localStorage.getItem(scoped(key));
  } catch {
    return null;
  }
}

/** @param {string} key @param {string | null} value null forgets it. @returns {boolean} Whether it was stored. */
export function remember(key, value) {
  try {
    if (value === null) localStorage.removeItem(scoped(key));
    else localStorage.setItem(scoped(key), value);
    return true;
  } catch {
    return false;
  }
}
