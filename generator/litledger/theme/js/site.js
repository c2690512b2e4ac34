// What every page needs.

import { copyButton } from "./copy.js";

for (const box of document.querySelectorAll(".ll-copyable")) {
  const text = box.firstElementChild;
  box.append(copyButton("Copy", () => text.textContent.trim()));
}
