// The rows that a reader has marked as wrong. They stay in this browser until they are downloaded and cleared.

import { respond } from "./api.js";
import { count, fill, h } from "./dom.js";

const KEY = "entailgraph.marks";
const MOST = 1000; // that one request takes

const stored = () => new Set(JSON.parse(localStorage.getItem(KEY) ?? "[]"));

function store(marks) {
  localStorage.setItem(KEY, JSON.stringify([...marks]));
  refresh();
}

export function markButton(lhs, rhs) {
  const mark = JSON.stringify([lhs, rhs]);
  function toggle() {
    const marks = stored();
    if (!marks.delete(mark) && marks.size < MOST) marks.add(mark);
    store(marks);
  }
  const about = { "aria-pressed": String(stored().has(mark)), "aria-label": `Mark as wrong: ${lhs} is ${rhs}` };
  return h("button", { type: "button", class: "button", "data-mark": mark, onclick: toggle, ...about }, "Wrong");
}

async function download() {
  try {
    const file = await respond("/api/corrections", null, { pairs: [...stored()].map((mark) => JSON.parse(mark)) });
    h("a", { href: URL.createObjectURL(await file.blob()), download: "corrections.csv" }).click();
    fill(status, "Apply it with “entail add corrections.csv”.");
  } catch (error) {
    fill(status, error.message);
  }
}

const status = h("span", { role: "status" });

export const marksBar = h(
  "aside",
  { class: "marks", "aria-label": "Rows marked as wrong" },
  status,
  h("button", { type: "button", class: "button main", onclick: download }, "Download corrections"),
  h("button", { type: "button", class: "button", onclick: () => store([]) }, "Clear"),
);

function refresh() {
  const marks = stored();
  marksBar.hidden = !marks.size;
  fill(status, `${count(marks.size, "row")} marked as wrong`, marks.size === MOST && ", the most that one file takes");
  for (const button of document.querySelectorAll("[data-mark]"))
    button.setAttribute("aria-pressed", String(marks.has(button.dataset.mark)));
}

addEventListener("storage", refresh);
refresh();
