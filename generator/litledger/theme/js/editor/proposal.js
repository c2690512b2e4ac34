// The files that the editor gives, and the way to propose each. A scan is too long for an address, so it goes by the clipboard.

import { copyButton } from "../copy.js";
import { download, element } from "../dom.js";
import { button } from "./controls.js";
import { editUrl, newFileUrl, pathOf } from "./repository.js";
import { writtenSummaries } from "./summaries.js";

/** @typedef {import("./editor.js").Editor} Editor */
/** @typedef {{name: string, path: string, text: string, state: "new" | "changed" | "unchanged"}} Proposed */

const STATES = { new: "a new file", changed: "replaces the present file", unchanged: "not changed" };

/** @param {Editor} editor @returns {Proposed[]} */
function proposedFiles(editor) {
  const { draft, scan, survey, present } = editor;
  const file = (/** @type {string} */ name, /** @type {string} */ text, /** @type {any} */ state) => ({
    name,
    text,
    state,
    path: pathOf(survey, editor.slug, name),
  });
  return [
    file(
      draft.file,
      scan.json.text,
      draft.paper && !editor.isFurther ? (editor.isPublished(scan.json.text) ? "unchanged" : "changed") : "new",
    ),
    ...writtenSummaries(draft).map(([tier, text]) =>
      file(`summary-${tier}.md`, text, present.has(tier) ? "changed" : "new"),
    ),
  ];
}

/** @param {Editor} editor */
export function showFiles(editor) {
  const files = proposedFiles(editor);
  const changed = files.filter(({ state }) => state !== "unchanged");
  const place = editor.form.querySelector("#ll-files");
  const content = JSON.stringify(files.map(({ path, state }) => [path, state]));
  if (place.dataset.content !== content) {
    place.dataset.content = content;
    // Each visit to GitHub's editor starts a branch of its own, so only the first file is sent there.
    place.replaceChildren(...files.map((file) => fileBox(editor, file, file === changed[0])));
  }
  for (const [index, view] of place.querySelectorAll("textarea").entries()) {
    if (view.textContent !== files[index].text) view.textContent = files[index].text;
  }
  editor.form.querySelector("#ll-steps").hidden = !changed.length;
  editor.form.querySelector("#ll-more-files")?.toggleAttribute("hidden", changed.length < 2);
}

/** @param {Editor} editor @param {Proposed} file @param {boolean} leads */
function fileBox(editor, file, leads) {
  const text = () => proposedFiles(editor).find(({ name }) => name === file.name).text;
  const view = element("textarea", { readonly: true, "aria-label": `The text of ${file.name}` });
  const disclosure = element("details", { class: "ll-more" }, element("summary", {}, "Show the text"), view);
  const status = element("p", { class: "ll-note", role: "status" });
  const copyForRepository = async () => {
    try {
      await navigator.clipboard.writeText(text());
      status.textContent = "Copied. Paste it on GitHub.";
    } catch {
      status.textContent = "The browser didn't allow copying. Copy the text above, and paste it on GitHub.";
      disclosure.open = true;
      view.select();
    }
  };
  const { repository } = editor.survey;
  const main = "ll-button ll-button--main";
  const href = (file.state === "new" ? newFileUrl : editUrl)(editor.survey, file.path);
  const link = { class: main, href, target: "_blank", rel: "noopener", onclick: copyForRepository };
  const type = file.name.endsWith(".json") ? "application/json" : "text/markdown";
  return element(
    "div",
    { class: "ll-panel ll-output", role: "group", "aria-label": file.name },
    element(
      "p",
      {},
      file.path.slice(0, -file.name.length),
      element("b", {}, file.name),
      element("span", { class: "ll-note" }, ` · ${STATES[file.state]}`),
    ),
    element(
      "div",
      { class: "ll-row" },
      leads && Boolean(repository) && element("a", link, "Copy and open GitHub"),
      button("Download", () => download(file.name, text(), type), leads && !repository ? main : "ll-button"),
      copyButton("Copy", text),
    ),
    disclosure,
    status,
  );
}
