// Build elements. Text goes in as text, so nothing that a paper says can become markup.

/** The site's root, wherever it is served. */
export const ROOT = new URL("../../", import.meta.url);

/**
 * @param {string} tag
 * @param {Record<string, unknown>} [attributes] "onclick" and the like take a listener; false and null are left out.
 * @param {...(Node | string | false | null | undefined)} children
 * @returns {HTMLElement}
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") made.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) made.setAttribute(name, value === true ? "" : String(value));
  }
  made.append(...children.filter((child) => child !== false && child != null));
  return made;
}

/** @param {string} slug */
export function paperUrl(slug) {
  return new URL(`papers/${encodeURIComponent(slug)}/`, ROOT).href;
}

/** The element that the address's anchor names, if any. */
export function anchored() {
  return document.querySelector(":target") ?? document.getElementById(location.hash.slice(1));
}

/** Hand the reader a file. @param {string} name @param {BlobPart} content @param {string} type */
export function download(name, content, type) {
  const href = URL.createObjectURL(new Blob([content], { type }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
