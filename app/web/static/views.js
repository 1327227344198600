// The views that are about no single term: the start, the types, a chain, and a name that is unknown.

import { ask, cutOff, here, latest, view } from "./api.js";
import { count, figure, fill, h, joined, name } from "./dom.js";
import {
  chips,
  evidence,
  failure,
  meter,
  notice,
  pager,
  paging,
  relationTag,
  slider,
  table,
  termLink,
} from "./parts.js";
import { termBox } from "./search.js";

export async function homeView(signal) {
  const { sources, terms, types } = await ask("overview", {}, signal);
  const card = (heading, text, ...content) =>
    h("section", { class: "card padded" }, h("h2", null, heading), h("p", { class: "quiet" }, text), content);
  const content = [
    h(
      "header",
      { class: "hero" },
      h("h1", null, "What does a term entail?"),
      h(
        "p",
        null,
        "A rule X ⇒ Y says that a text which mentions X also refers to Y. Search for a term, or for any type of thing.",
      ),
    ),
    terms.length > 0 &&
      h(
        "div",
        { class: "cards" },
        card("Terms", "What each entails, and the sentence behind every step.", chips(terms)),
        card("Types", "Their members, to read or to download.", chips(types, "/type")),
      ),
    sources.length > 0 && h("p", { class: "quiet origin" }, "Read from ", joined(sources.map(name), ", ")),
  ];
  return { content, focus: document.querySelector("#search input") };
}

export async function typesView(signal) {
  const [summary, list] = [
    h("p", { class: "summary", role: "status" }, "Counting the members of every type…"),
    h("div"),
  ];
  const columns = [
    ["Type", null, (row) => termLink(row.term, "/type")],
    ["Members", "number", (row) => row.members.toLocaleString("en")],
    ["Share of proper names", null, (row) => meter(row.named_share)],
  ];
  async function load() {
    let types = await ask("types", paging(), signal);
    // A small graph has no long lists, and a table of rules no proper names.
    if (!types.total) types = await ask("types", { ...paging(), min_members: 2, min_named_share: 0 }, signal);
    fill(summary, count(types.total, "type"));
    fill(
      list,
      types.total ? [table("Types", columns, types.rows), pager(types.total)] : notice("No type has several members."),
    );
  }
  const content = [
    h(
      "header",
      { class: "head plain" },
      h("h1", null, "Types"),
      h("p", { class: "quiet" }, "The terms with most members. Any other phrase can be a type too: search for it."),
    ),
    h("section", { class: "card" }, h("div", { class: "tools" }, summary), list),
  ];
  return { title: "Types", content, load };
}

export async function chainView(signal, go) {
  const { lhs = "", rhs = "" } = here();
  const [summary, steps] = [h("p", { class: "summary", role: "status" }), h("div")];
  const from = termBox({ id: "lhs", label: "From", placeholder: "cruiser", value: lhs, choose: submit });
  const to = termBox({ id: "rhs", label: "To", placeholder: "ship", value: rhs, choose: submit });

  function submit() {
    const empty = [from, to].find((box) => !box.input.value.trim());
    if (empty) empty.input.focus();
    else go(view("/why", { lhs: from.input.value.trim(), rhs: to.input.value.trim() }));
  }

  const load = latest(async (signal) => {
    if (!lhs || !rhs)
      return fill(steps, notice("Name two terms to see the surest chain of rules from the one to the other."));
    try {
      const { rows, notes } = await ask("why", { lhs, rhs, min_confidence: cutOff() }, signal);
      const confidence = rows.reduce((product, rule) => product * rule.weight, 1);
      fill(summary, rows.length ? `${count(rows.length, "step")}, confidence ${figure(confidence)}` : "No chain");
      fill(
        steps,
        notes.length > 0 &&
          h(
            "ul",
            { class: "notes" },
            notes.map((note) => h("li", null, note)),
          ),
        rows.length ? chain(rows) : noChain(lhs, rhs),
      );
    } catch (error) {
      if (!signal.aborted) fill(steps, failure(error));
    }
  }, signal);

  const field = (box, text) => h("div", null, h("label", { for: box.input.id }, text), box.element);
  const content = [
    h(
      "header",
      { class: "head plain" },
      h("h1", null, "The chain between two terms"),
      h(
        "form",
        { class: "pair", onsubmit: (event) => (event.preventDefault(), submit()) },
        field(from, "From"),
        field(to, "To"),
        h("button", { class: "button main" }, "Find the chain"),
      ),
    ),
    h("section", { class: "card" }, h("div", { class: "tools" }, summary, slider(load)), steps),
  ];
  const title = lhs && rhs ? `${lhs} ⇒ ${rhs}` : "Chain";
  return { title, content, load, focus: [from, to].find((box) => !box.input.value)?.input };
}

const stop = (term) => h("h2", null, termLink(term));

const chain = (rules) =>
  h(
    "ol",
    { class: "chain" },
    rules.map((rule) =>
      h(
        "li",
        { "data-relation": rule.relation },
        stop(rule.lhs),
        h(
          "div",
          { class: "step" },
          h("p", { class: "facts" }, relationTag(rule.relation), h("span", null, "weight ", meter(rule.weight))),
          evidence(rule),
        ),
      ),
    ),
    h("li", null, stop(rules.at(-1).rhs)),
  );

const noChain = (lhs, rhs) =>
  notice(
    "No chain leads from ",
    name(lhs),
    " to ",
    name(rhs),
    cutOff() ? " at this confidence. Lower it, or " : ". You can ",
    h("a", { href: view("/why", { lhs: rhs, rhs: lhs }) }, "try the other way"),
    ".",
  );

export async function unknownView(error, signal) {
  const text = here().name;
  const { rows } = await ask("complete", { text }, signal);
  const near = [...new Set([...(error.suggestions ?? []), ...rows.map((row) => row.term)])];
  const content = h(
    "header",
    { class: "head plain" },
    h("h1", null, "No term is named “", name(text), "”"),
    near.length > 0
      ? [h("p", { class: "quiet" }, "Did you mean one of these?"), chips(near, location.pathname)]
      : h("p", { class: "quiet" }, "The graph has nothing like it."),
  );
  return { title: "No such term", content };
}
