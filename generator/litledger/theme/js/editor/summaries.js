// The summaries' part of the form. A summary that is neither written nor opened here is left as it is.

import { element } from "../dom.js";
import { connect, fill, warn } from "./controls.js";
import { unseenFaults } from "./faults.js";
import { readText } from "./files.js";
import { Refusal } from "./json-syntax.js";
import { editUrl, pathOf } from "./repository.js";
import { enterSummary, hasOpenFrontMatter, readSummary } from "./summary-text.js";
import { KINDS } from "./values.js";

/** @typedef {import("./editor.js").Editor} Editor */

/** @param {Editor} editor */
export function mountSummaries(editor) {
  const { summaries } = editor.draft;
  for (const group of editor.form.querySelectorAll("[data-tier]")) {
    const { tier } = group.dataset;
    const controls = [...group.querySelectorAll("[data-path]")];
    const shown = (/** @type {HTMLElement} */ control) => readSummary(summaries[tier] ?? "")[control.dataset.path];
    for (const control of controls) {
      connect(control, ["summary", tier, control.dataset.path], shown(control), (typed) => {
        summaries[tier] = enterSummary(summaries[tier] ?? "", control.dataset.path, typed);
        editor.changed();
      });
    }
    group.querySelector("[type='file']").addEventListener("change", async ({ target }) => {
      const [file] = target.files;
      const notice = group.querySelector("[role='alert']");
      warn(notice);
      try {
        const text = await readText(file, editor.survey.limits.summaryBytes);
        if (controls[0].value.trim() && !confirm(`Replace the text here with that of ${file.name}?`)) return;
        summaries[tier] = text;
        for (const control of controls) fill(control, shown(control));
        editor.changed();
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        warn(notice, error.message);
      } finally {
        target.value = "";
      }
    });
  }
}

/** Show the summaries that the site has. @param {Editor} editor */
export function showPresent({ form, present, survey, slug }) {
  for (const group of form.querySelectorAll("[data-tier]")) {
    const paragraphs = present.get(group.dataset.tier);
    group.querySelector(".ll-present").hidden = !paragraphs;
    group
      .querySelector(".ll-present a")
      ?.setAttribute("href", editUrl(survey, pathOf(survey, slug, `summary-${group.dataset.tier}.md`)));
    group.querySelector("blockquote").replaceChildren(...(paragraphs ?? []).map((text) => element("p", {}, text)));
  }
}

/**
 * The tiers that have a text, each with its file.
 * @param {import("./drafts.js").Draft} draft
 * @returns {[string, string][]}
 */
export function writtenSummaries({ summaries }) {
  return ["low", "medium", "high"]
    .map((tier) => [tier, summaries[tier] ?? ""])
    .filter(([, text]) => readSummary(text).markdown);
}

/** @param {Editor} editor @returns {Generator<import("./faults.js").Fault>} */
export function* summaryFaults({ draft, survey }) {
  for (const [tier, text] of writtenSummaries(draft)) {
    const { kind } = readSummary(text);
    const message = kind && KINDS.kind.fault(kind);
    if (message) yield { path: ["summary", tier, "kind"], message };
    const path = ["summary", tier, "markdown"];
    if (hasOpenFrontMatter(text))
      yield { path, message: "Move the writer from the top of the text to the fields below." };
    yield* unseenFaults(readSummary(text).markdown, path);
    if (new Blob([text]).size > survey.limits.summaryBytes) {
      yield { path, message: `Shorten it to ${survey.limits.summaryBytes.toLocaleString("en")} bytes.` };
    }
  }
}
