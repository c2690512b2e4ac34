// The checklist's part of the form, and the progress through it.

import { element } from "../dom.js";
import { enterAnswer, findAnswers, readAnswer } from "./answers.js";
import { connect, goTo, takeFaults } from "./controls.js";

/** @typedef {import("./editor.js").Editor} Editor */

const QUESTIONS = "[data-question]";

/** @param {ParentNode} form @returns {import("./survey.js").Question[]} */
export function questionsOf(form) {
  return [...form.querySelectorAll(QUESTIONS)].map(({ dataset }) => ({
    category: dataset.category,
    id: dataset.question,
  }));
}

/** @param {Editor} editor */
export function mountQuestions(editor) {
  const { form, scan, survey } = editor;
  const { places } = findAnswers(scan.json, survey.questions);
  const groups = [...form.querySelectorAll(QUESTIONS)];
  let last = -1;
  for (const [index, group] of groups.entries()) {
    const question = survey.questions[index];
    const answers = (places.get(question) ?? [undefined]).map((place) => readAnswer(scan.json, place));
    const path = ["checklist", question.category, question.id];
    const enter = (/** @type {any} */ part, /** @type {string} */ typed) => {
      enterAnswer(scan, survey.questions, question, part, typed);
      editor.changed();
    };
    for (const control of group.querySelectorAll("textarea")) {
      const part = control.dataset.path;
      connect(control, [...path, part], answers[0][part], (typed) => enter(part, typed));
    }
    for (const radio of group.querySelectorAll("input")) {
      radio.checked = answers.every(({ state }) => state === radio.value);
      radio.addEventListener("change", () => {
        enter("state", radio.value);
        showProgress(form);
      });
    }
    takeFaults(group.querySelector("input"), path);
    group.addEventListener("focusin", () => (last = index));
  }
  form.querySelector("#ll-next").addEventListener("click", () => {
    const next = [...groups.slice(last + 1), ...groups].find((group) => !isAnswered(group));
    goTo(next.querySelector(":checked") ?? next.querySelector("input"));
  });
  showProgress(form);
}

const stateOf = (/** @type {Element} */ group) => group.querySelector("input:checked")?.value ?? "unanswered";
const isAnswered = (/** @type {Element} */ group) => stateOf(group) !== "unanswered";

/** @param {HTMLElement} form */
function showProgress(form) {
  for (const category of form.querySelectorAll(".ll-asked")) {
    const groups = [...category.querySelectorAll(QUESTIONS)];
    category
      .querySelector(".ll-marks")
      .replaceChildren(...groups.map((group) => element("i", { class: `ll-${stateOf(group)}` })));
    category.querySelector("[data-answered]").textContent = `${groups.filter(isAnswered).length} of ${groups.length}`;
  }
  const groups = [...form.querySelectorAll(QUESTIONS)];
  const answered = groups.filter(isAnswered).length;
  form.querySelector("#ll-answered").textContent = `${answered} of ${groups.length} answered`;
  form.querySelector(".ll-progress .ll-bar").style.setProperty("--yes", `${(100 * answered) / (groups.length || 1)}%`);
  form.querySelector("#ll-next").hidden = answered === groups.length;
}
