// The search box in the header. It leads to the list of papers, filtered by the words.

import { element, ROOT } from "./dom.js";

const input = element("input", { type: "search", name: "q", placeholder: "Search", "aria-label": "Search the survey" });
const form = element("form", { class: "ll-search", role: "search", action: new URL("papers/", ROOT) }, input);
document.querySelector(".md-header__inner")?.append(form);
