// The pieces that several views share.

import { DEFAULT_CUT_OFF, cutOff, exact, here, latest, remember, view } from "./api.js";
import { figure, fill, h, joined, name } from "./dom.js";

const SLIDER_PAUSE = 60; // ms
const TYPING_PAUSE = 200;

export const termLink = (term, path = "/term") => h("a", { href: view(path, { name: exact(term) }) }, name(term));

export const chips = (terms, path) =>
  h(
    "ul",
    { class: "chips" },
    terms.map((term) => h("li", null, termLink(term, path))),
  );

export const relationTag = (relation) => h("span", { class: "relation", "data-relation": relation }, relation);

export function meter(confidence) {
  const bar = h("i", { "aria-hidden": "true" });
  bar.style.setProperty("--share", confidence);
  return h("span", { class: "meter" }, bar, figure(confidence));
}

export const notice = (...content) => h("p", { class: "notice" }, content);

export const failure = (error) => h("p", { class: "notice failure", role: "alert" }, error.message);

export const nothing = (what) =>
  notice(here().filter ? "No row has that text." : cutOff() ? `${what} at this confidence.` : `${what}.`);

export const notes = (sentences) =>
  sentences.length > 0 &&
  h(
    "ul",
    { class: "notes" },
    sentences.map((sentence) => h("li", null, sentence)),
  );

export const someOf = (names, most) => [
  joined(names.slice(0, most).map(name), ", "),
  names.length > most && ` and ${names.length - most} more`,
];

// A card with an answer that follows its controls. `work` fills the summary and the body. While it runs the card is
// marked as busy, and where it fails no earlier answer stays.
export function answerCard(outer, controls, work) {
  const [summary, body] = [h("p", { class: "summary", role: "status" }), h("div", { class: "answer" })];
  const element = h("section", { class: "card" });
  const load = latest(async (signal) => {
    element.setAttribute("aria-busy", "true");
    fill(summary, "Loading…");
    await work(signal, summary, body).catch((error) => {
      signal.throwIfAborted();
      fill(summary, "No answer");
      fill(body, failure(error));
    });
    signal.throwIfAborted();
    element.removeAttribute("aria-busy");
  }, outer);
  fill(element, h("div", { class: "tools" }, summary, controls(load)), body);
  return { element, load };
}

// Once a control has come to rest, its value goes into the address and the answer starts again at its first page.
function onRest(input, pause, parameters, changed) {
  let timer;
  input.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      if (!input.isConnected) return;
      remember({ ...parameters(), page: null });
      changed();
    }, pause);
  });
  return input;
}

export function slider(changed) {
  const shown = h("output", { for: "cut-off", "aria-hidden": "true" }, figure(cutOff()));
  const input = h("input", { id: "cut-off", type: "range", min: 0, max: 1, step: 0.01, value: cutOff() });
  input.addEventListener("input", () => fill(shown, figure(input.valueAsNumber)));
  const chosen = () => ({ min_confidence: input.valueAsNumber === DEFAULT_CUT_OFF ? null : input.value });
  onRest(input, SLIDER_PAUSE, chosen, changed);
  return h("div", { class: "slider" }, h("label", { for: "cut-off" }, "Confidence at least"), input, shown);
}

export function filterBox(changed) {
  const about = { placeholder: "Filter by name", "aria-label": "Filter by name" };
  const input = h("input", { id: "filter", type: "search", maxlength: 1000, value: here().filter, ...about });
  return onRest(input, TYPING_PAUSE, () => ({ filter: input.value.trim() || null }), changed);
}

export function sortBox(changed) {
  const option = (value, text) => h("option", { value, selected: value === here().sort }, text);
  const options = [
    option("", "Usual order"),
    option("confidence", "Surest first"),
    option("prominence", "Best known first"),
  ];
  const select = h("select", { id: "sort", "aria-label": "Order" }, options);
  return onRest(select, 0, () => ({ sort: select.value || null }), changed);
}
