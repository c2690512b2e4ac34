// Buttons that copy text.

import { element } from "./dom.js";

/** @param {string} label @param {() => string} text @param {string} [classes] */
export function copyButton(label, text, classes = "ll-button") {
  const button = element("button", { type: "button", class: classes, "aria-live": "polite" }, label);
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(text());
      button.textContent = "Copied";
    } catch {
      button.textContent = "Select the text to copy it";
    }
    setTimeout(() => (button.textContent = label), 2000);
  });
  return button;
}
