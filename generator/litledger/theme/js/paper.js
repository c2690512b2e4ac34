// The page of one paper. All of it can be read without this script.

import { element } from "./dom.js";
import { enliven } from "./paper-checklist.js";
import { makeTabs } from "./summary-tabs.js";

/** @param {HTMLElement} line */
function cutAuthors(line) {
  const names = line.firstElementChild;
  line.classList.add("ll-authors--cut");
  if (names.scrollHeight <= names.clientHeight + 1) return line.classList.remove("ll-authors--cut");
  const button = element("button", { type: "button", class: "ll-link", "aria-expanded": "false" }, "All authors");
  line.append(button);
  line.addEventListener("click", () => {
    const cut = line.classList.toggle("ll-authors--cut");
    button.setAttribute("aria-expanded", String(!cut));
    button.textContent = cut ? "All authors" : "Fewer";
  });
}

function openAllForPrint() {
  const closed = document.querySelectorAll(".ll-paper details:not([open])");
  closed.forEach((details) => (details.open = true));
  addEventListener("afterprint", () => closed.forEach((details) => (details.open = false)), { once: true });
}

document.querySelectorAll(".ll-authors").forEach(cutAuthors);
document.querySelectorAll(".ll-summary").forEach(makeTabs);
document.querySelectorAll(".ll-checklist").forEach(enliven);
addEventListener("beforeprint", openAllForPrint);
