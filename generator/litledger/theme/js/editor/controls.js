// The form's controls: filling them, listening to them, and showing a fault beside each.

import { element } from "../dom.js";

/** @typedef {import("./json-text.js").Path} Path */
/** @typedef {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} Control */

let described = 0;

/** A copy of one of the page's templates. @param {string} id @returns {HTMLElement} */
export function fromTemplate(id) {
  return document.importNode(document.getElementById(id).content.firstElementChild, true);
}

/**
 * @param {Control} control
 * @param {Path} path Where its faults are found.
 * @param {string} shown
 * @param {(typed: string) => void} enter
 */
export function connect(control, path, shown, enter) {
  fill(control, shown);
  takeFaults(control, path);
  control.addEventListener("input", () => enter(control.type === "checkbox" && !control.checked ? "" : control.value));
}

/** @param {Control} control @param {string} shown */
export function fill(control, shown) {
  if (control.type === "checkbox") control.checked = Boolean(shown);
  else {
    if (control.options && ![...control.options].some(({ value }) => value === shown))
      control.add(new Option(shown, shown));
    control.value = shown;
  }
}

/** Let faults at this path be shown beside the control. @param {Control} control @param {Path} path */
export function takeFaults(control, path) {
  const entry = control.closest(".ll-entry");
  entry.append(element("p", { class: "ll-fault", "aria-live": "polite" }));
  const notes = [...entry.querySelectorAll("p")].map((note) => (note.id = `ll-note-${described++}`));
  control.setAttribute("aria-describedby", notes.join(" "));
  control.dataset.at = JSON.stringify(path);
}

/**
 * @param {HTMLElement} form @param {import("./faults.js").Fault[]} faults
 * @returns {{name: string, message: string, at: string}[]} The faults, named as the form names them. `at` is empty where no control mends one.
 */
export function showFaults(form, faults) {
  const controls = new Map([...form.querySelectorAll("[data-at]")].map((control) => [control.dataset.at, control]));
  const messages = new Map(faults.map(({ path, message }) => [JSON.stringify(path), message]));
  for (const [at, control] of controls) {
    // A field that nobody has come to yet is listed at the end, but not marked.
    const message = (control.value && messages.get(at)) || "";
    const note = control.closest(".ll-entry").querySelector(".ll-fault");
    if (note.textContent !== message) note.textContent = message;
    if (control.type !== "radio") control.setAttribute("aria-invalid", String(Boolean(message)));
  }
  return faults.map(({ path, message }) => {
    const control = controls.get(JSON.stringify(path));
    return { name: control ? nameOf(control) : `${dotted(path)}, in the file`, message, at: control?.dataset.at ?? "" };
  });
}

/** @param {Control} control */
function nameOf(control) {
  const group = control.closest("fieldset");
  const label = control.closest("label");
  const own = control.type !== "radio" && (label.querySelector(".ll-label") ?? label).textContent.trim();
  return [group?.dataset.name ?? group?.querySelector("legend").textContent, own].filter(Boolean).join(" · ");
}

/** People count from one, as the anchors do. @param {Path} path */
function dotted(path) {
  return path
    .map((key) => (typeof key === "number" ? `[${key + 1}]` : `.${key}`))
    .join("")
    .slice(1, 200);
}

/** Open what hides an element, and go to it. @param {HTMLElement} target */
export function goTo(target) {
  target.closest("details")?.setAttribute("open", "");
  target.focus({ preventScroll: true });
  (target.closest("fieldset") ?? target).scrollIntoView();
}

/** @param {string} label @param {(event: Event) => unknown} onclick */
export function button(label, onclick, classes = "ll-button") {
  return element("button", { type: "button", class: classes, onclick }, label);
}

/**
 * Show a warning in a place, or none.
 * @param {Element} place
 * @param {string} [message]
 * @param {...(Node | false)} actions
 */
export function warn(place, message, ...actions) {
  // Drawing it again would repeat it to a screen reader, and take the focus from its buttons.
  if (place.querySelector("p")?.textContent === message) return;
  const row = actions.length > 0 && element("div", { class: "ll-row" }, ...actions);
  place.replaceChildren(message ? element("div", { class: "ll-warning" }, element("p", {}, message), row) : "");
}
