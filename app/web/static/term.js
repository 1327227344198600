// The views of one term: what it entails, and what entails it.

import { ask, cutOff, exact, here, latest, remember, typed, view } from "./api.js";
import { count, fill, h } from "./dom.js";
import { graphView } from "./graph.js";
import { framed } from "./heading.js";
import { failure, filterBox, nothing, relationTag, slider, termLink } from "./parts.js";
import { evidence, facts, legend } from "./reasons.js";
import { CONFIDENCE, TERM, pagedTable, paging, reasonColumns } from "./tables.js";

const MOST_DRAWN = 60;
const COLUMNS = [TERM, ["Relation", "more", (row) => relationTag(row.relation)], CONFIDENCE, ...reasonColumns()];

const controls = (load) => [filterBox(load), slider(load)];

export async function entailsView(signal) {
  const term = await ask("term", { term: typed() }, signal);
  const { element, draw } = stage(signal);

  async function work(signal, summary, body) {
    const asked = { term: exact(term.term), min_confidence: cutOff() };
    const [drawing, page] = await Promise.all([
      ask("graph", { ...asked, limit: here().drawn }, signal),
      ask("entails", { ...asked, ...paging() }, signal),
    ]);
    const drawn = drawing.terms.length - 1;
    const more = h("a", { href: view("/term", { name: exact(term.term), drawn: MOST_DRAWN }) }, "Draw more");
    fill(
      summary,
      `Entails ${count(drawing.total, "term")}`,
      drawn < drawing.total && [`; the ${drawn} surest are drawn `, !here().drawn && more],
    );
    fill(body, element, page.total ? pagedTable("Entailments", COLUMNS, page) : nothing("It entails nothing"));
    await draw(drawing, signal);
  }
  return framed({ title: term.term, term, tab: "Entails", signal, controls, work });
}

// The drawing, and beside it the rule of the chosen edge.
function stage(outer) {
  const graph = graphView((rule) => {
    remember({ lhs: rule.lhs, rhs: rule.rhs });
    showRule(true);
  });
  const [panel, hint] = [h("aside", { class: "panel", tabindex: -1, "aria-label": "The chosen rule" }), h("div")];
  const close = h(
    "button",
    { type: "button", class: "close", "aria-label": "Close the rule", onclick: closeRule },
    "×",
  );
  const ruleCard = (rule) => [
    h("h2", null, termLink(rule.lhs), " ⇒ ", termLink(rule.rhs)),
    facts(rule),
    evidence(rule),
  ];

  const showRule = latest(async (signal, takesFocus) => {
    const { lhs, rhs } = here();
    graph.mark(lhs, rhs);
    try {
      const rules = lhs && rhs ? (await ask("rules", { lhs, rhs }, signal)).rows : [];
      fill(panel, rules.length ? [close, rules.map(ruleCard)] : hint);
    } catch (error) {
      if (!signal.aborted) fill(panel, failure(error));
    }
    if (takesFocus) panel.focus({ preventScroll: true });
  }, outer);

  function closeRule() {
    const { lhs, rhs } = here();
    graph.mark(lhs, rhs)?.focus();
    remember({ lhs: null, rhs: null });
    showRule();
  }
  panel.addEventListener("keydown", (event) => event.key === "Escape" && closeRule());

  async function draw(drawing, signal) {
    const advice = h("p", { class: "hint" }, "Choose an edge to see the sentence and the methods behind it.");
    fill(hint, drawing.total > 0 && advice, legend(drawing.rules));
    await graph.draw(drawing, signal);
    await showRule();
  }
  return { element: h("div", { class: "stage" }, graph.element, panel), draw };
}

export async function entailedByView(signal) {
  const term = await ask("term", { term: typed() }, signal);

  async function work(signal, summary, body) {
    const page = await ask("entailed-by", { term: exact(term.term), min_confidence: cutOff(), ...paging() }, signal);
    fill(summary, `Entailed by ${count(page.total, "term")}`);
    fill(body, page.total ? pagedTable("Entailing terms", COLUMNS, page) : nothing("Nothing entails it"));
  }
  return framed({ title: `What entails ${term.term}`, term, tab: "Entailed by", signal, controls, work });
}
