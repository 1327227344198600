// Tables in pages, whose rows open their reasons.

import { address, ask, cutOff, exact, here, view } from "./api.js";
import { fill, h, joined, name } from "./dom.js";
import { markButton } from "./marks.js";
import { failure, meter, notice, termLink } from "./parts.js";
import { confidenceOf, reason } from "./reasons.js";

const PAGE_ROWS = 50;

// A column is [heading, class, cell of a row]. Those of the class "more" are left out on a narrow screen.
export const TERM = ["Term", null, (row) => termLink(row.term)];
export const CONFIDENCE = ["Confidence", null, (row) => meter(row.confidence)];
export const MEMBERS = ["Members", "number", (row) => row.members.toLocaleString("en")];

const pageNumber = () => Math.min(Math.max(1, Number.parseInt(here().page, 10) || 1), 1e7);

export const paging = () => ({ offset: (pageNumber() - 1) * PAGE_ROWS, limit: PAGE_ROWS, filter: here().filter });

export function pagedTable(caption, columns, { rows, total }) {
  const headings = columns.map(([heading, style]) => h("th", { scope: "col", class: style }, heading));
  const cells = (row) => columns.map(([, style, cell]) => h("td", { class: style }, cell(row)));
  const body = rows.map((row) => h("tr", null, cells(row)));
  const table = h(
    "table",
    { "aria-label": caption },
    h("thead", null, h("tr", null, headings)),
    h("tbody", null, body),
  );
  return [table, pager(total)];
}

function pager(total) {
  const [page, last] = [pageNumber(), Math.max(1, Math.ceil(total / PAGE_ROWS))];
  if (last === 1 && page === 1) return null;
  const addressOf = (to) => address(location.pathname, { ...here(), page: to > 1 ? to : null });
  const link = (text, to, rel) =>
    to >= 1 && to <= last
      ? h("a", { class: "button", rel, href: addressOf(to) }, text)
      : h("span", { class: "button", "aria-disabled": "true" }, text);
  const number = h("input", { type: "number", min: 1, max: last, value: page, required: true, "aria-label": "Page" });
  function jump(event) {
    event.preventDefault();
    number.dispatchEvent(new CustomEvent("jump", { bubbles: true, detail: addressOf(number.valueAsNumber) }));
  }
  return h(
    "nav",
    { class: "pager", "aria-label": "Pages" },
    link("Previous", Math.min(page - 1, last), "prev"),
    h("form", { onsubmit: jump }, "Page ", number, ` of ${last.toLocaleString("en")}`),
    link("Next", page + 1, "next"),
  );
}

// The columns that explain a row and mark it as wrong. `list` has the words that were asked for, and the `name` under
// which a correction holds for them; without it, a row is about the two ends of its path.
export function reasonColumns(list) {
  const pairOf = ({ path }) => ({ lhs: exact(path[0]), rhs: list?.words ?? exact(path.at(-1)) });
  function chainLink(row) {
    const between = row.path.slice(1, -1).map(name);
    const text = between.length ? ["via ", joined(between, " › ")] : "direct";
    return h("a", { class: "quiet", href: view("/why", pairOf(row)) }, text);
  }
  const buttons = (row) => [whyButton(pairOf(row), row.term), markButton(row.path[0], list?.name ?? row.path.at(-1))];
  return [
    ["Chain", "more", chainLink],
    ["Reason", "actions", buttons],
  ];
}

function whyButton(pair, term) {
  let opened;
  async function toggle() {
    button.setAttribute("aria-expanded", String(!opened));
    if (opened) {
      opened.remove();
      opened = null;
      return;
    }
    const row = button.closest("tr");
    const cell = h("td", { colspan: [...row.cells].filter((each) => each.offsetParent).length }, notice("Loading…"));
    row.after((opened = h("tr", { class: "reason" }, cell)));
    try {
      const { rows } = await ask("why", { ...pair, min_confidence: cutOff() });
      const total = h("p", { class: "total" }, `Confidence ${confidenceOf(rows)}`);
      fill(cell, rows.length ? [reason(rows), total] : notice("The graph has changed, and no longer says so."));
    } catch (error) {
      fill(cell, failure(error));
    }
  }
  const about = { "aria-expanded": "false", "aria-label": `Why ${term}` };
  const button = h("button", { type: "button", class: "button why", onclick: toggle, ...about }, "Why");
  return button;
}
