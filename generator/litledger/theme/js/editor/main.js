// The contribute page: choose what to start from, then hand over to the editor.

import { element } from "../dom.js";
import { button, goTo, warn } from "./controls.js";
import { discardDraft, listDrafts } from "./drafts.js";
import { Editor } from "./editor.js";
import { readFolder } from "./files.js";
import { Refusal } from "./json-syntax.js";
import { questionsOf } from "./questions.js";
import { blankScan } from "./scan.js";
import { fetchScan, loadCatalogue } from "./survey.js";

/** @typedef {import("./drafts.js").Draft} Draft */

const FOUND_AT_MOST = 8;

const byId = (/** @type {string} */ id) => document.getElementById(id);
const notice = byId("ll-notice");

/** @type {import("./survey.js").Survey} */
const survey = {
  ...JSON.parse(document.querySelector("[data-survey]").dataset.survey),
  questions: questionsOf(byId("ll-form").content),
};

/** @type {Editor | undefined} */
let editor;

/** Run a step, and show why it failed if it did. @param {() => unknown} step */
async function attempt(step) {
  warn(notice);
  try {
    await step();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    warn(notice, error.message);
  }
}

/**
 * The address names the paper, and the history the draft, so that a reload comes back to both.
 * @param {string} paper
 * @param {string} [key]
 */
function recordPlace(paper, key) {
  const url = new URL(location.href);
  url.search = paper && String(new URLSearchParams({ paper }));
  if (url.href !== location.href || history.state?.draft !== key) history.replaceState({ draft: key }, "", url);
}

/** @param {Partial<Draft> & {text: string}} start @param {string} [key] That of a stored draft. */
function open(start, key) {
  const draft = { original: start.text, file: "scan.json", paper: "", slug: "", summaries: {}, ...start };
  const host = {
    close: () => close() && byId("ll-new").focus(),
    openPaper: (/** @type {string} */ slug) => close() && attempt(() => openPaper(slug)),
    saved: (/** @type {string} */ saved) => recordPlace(draft.paper, saved),
  };
  editor = new Editor(survey, draft, host, key);
  warn(notice);
  recordPlace(draft.paper, key);
  byId("ll-start").hidden = true;
  byId("ll-editor").replaceChildren(editor.form);
  byId("ll-subject").focus();
}

function close() {
  if (editor.unsaved && !confirm("This browser keeps no draft, so your changes will be lost. Close the scan?"))
    return false;
  editor = undefined;
  recordPlace("");
  byId("ll-editor").replaceChildren();
  byId("ll-start").hidden = false;
  showDrafts();
  return true;
}

/** @param {string} name A slug or an alias. */
async function openPaper(name) {
  const listed = (await loadCatalogue()).named(name);
  if (!listed) throw new Refusal(`The survey has no paper called “${name}”. Find it below, or start a new scan.`);
  const fromSite = async () =>
    open({ text: await fetchScan(listed.slug), paper: listed.slug, file: listed.file ?? "scan.json" });
  const stored = listDrafts().find(({ draft }) => draft.paper === listed.slug);
  if (!stored) return fromSite();
  warn(
    notice,
    `You have a draft of “${listed.title}”, from ${savedAt(stored.draft)}. It is kept whichever you choose.`,
    button("Continue the draft", () => resume(stored.key), "ll-button ll-button--main"),
    button("Start from the site's scan", () => attempt(fromSite)),
  );
  notice.querySelector("button").focus();
}

/** The draft is read afresh, since another tab may have gone on with it. @param {string} key */
function resume(key) {
  const stored = listDrafts().find((other) => other.key === key);
  if (stored) open(stored.draft, key);
  else showDrafts();
  return Boolean(stored);
}

const savedAt = (/** @type {Draft} */ { saved }) =>
  new Date(saved).toLocaleString("en-GB", { dateStyle: "long", timeStyle: "short" });

function showDrafts() {
  const rows = listDrafts().map(({ key, draft }) => {
    const title = draft.title || "Untitled";
    const discard = () => {
      if (!confirm(`Discard the draft of “${title}”? It can't be brought back.`)) return;
      discardDraft(key);
      showDrafts();
      goTo(byId("ll-drafts").hidden ? byId("ll-new") : byId("ll-drafts").querySelector("h2"));
    };
    const about = element(
      "span",
      { class: "ll-note" },
      `${draft.paper ? `A change to ${draft.paper}` : "A new paper"} · ${savedAt(draft)}`,
    );
    const buttons = [button("Continue", () => resume(key)), button("Discard", discard)];
    for (const made of buttons) made.ariaLabel = `${made.textContent} ${title}`;
    return element("li", {}, element("div", {}, title, about), ...buttons);
  });
  byId("ll-drafts").hidden = !rows.length;
  byId("ll-drafts")
    .querySelector("ul")
    .replaceChildren(...rows);
}

async function showFound() {
  const catalogue = await loadCatalogue();
  const query = byId("ll-find").value.trim();
  const found = query ? catalogue.search(query) : [];
  const count =
    found.length > FOUND_AT_MOST ? `The first ${FOUND_AT_MOST} of ${found.length} papers:` : "Choose the paper:";
  byId("ll-found-count").textContent = query && (found.length ? count : "No paper of the survey matches.");
  const row = (/** @type {import("./survey.js").Listed} */ { title, slug }) =>
    element(
      "li",
      {},
      button(title, () => attempt(() => openPaper(slug)), "ll-link"),
      element("span", { class: "ll-note" }, slug),
    );
  byId("ll-found").replaceChildren(...found.slice(0, FOUND_AT_MOST).map(row));
}

function today() {
  const now = new Date();
  return new Date(now - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

byId("ll-new").addEventListener("click", () => open({ text: blankScan(survey, today()) }));
byId("ll-find")?.addEventListener("input", () => attempt(showFound));
byId("ll-find")?.addEventListener(
  "keydown",
  ({ key }) => key === "ArrowDown" && byId("ll-found").querySelector("button")?.focus(),
);
byId("ll-open").addEventListener("change", async ({ target }) => {
  await attempt(async () => open(await readFolder([...target.files], survey.limits)));
  target.value = "";
});
addEventListener("beforeunload", (event) => editor?.unsaved && event.preventDefault());

const asked = new URLSearchParams(location.search).get("paper");
showDrafts();
if (!resume(history.state?.draft) && asked) attempt(() => openPaper(asked));
