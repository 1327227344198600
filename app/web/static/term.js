// The views of one term: what it entails, what entails it, and its members.

import { address, ask, cutOff, exact, here, latest, remember, view } from "./api.js";
import { count, fill, h, joined, name } from "./dom.js";
import { graphView } from "./graph.js";
import {
  chainLink,
  chips,
  evidence,
  failure,
  legend,
  meter,
  notice,
  pager,
  paging,
  relationTag,
  slider,
  table,
  termLink,
} from "./parts.js";

const MOST_DRAWN = 60;
const SHOWN_SENSES = 8;
const SHOWN_ALIASES = 3;
const KINDS = { article: "Article", word: "Word", alias: "Alias" };
const TERM = ["Term", null, (row) => termLink(row.term)];
const CONFIDENCE = ["Confidence", null, (row) => meter(row.confidence)];
const CHAIN = ["Chain", "more", chainLink];
const CHAIN_COLUMNS = [TERM, ["Relation", null, (row) => relationTag(row.relation)], CONFIDENCE, CHAIN];
const MEMBER_COLUMNS = [
  TERM,
  CONFIDENCE,
  CHAIN,
  ["Aliases", "more quiet", (row) => someOf(row.aliases, SHOWN_ALIASES)],
];

export async function entailsView(signal) {
  const term = await ask("term", { term: here().name ?? "" }, signal);
  const graph = graphView((rule) => {
    remember({ lhs: rule.lhs, rhs: rule.rhs });
    showRule(true);
  });
  const panel = h("aside", { class: "panel", tabindex: -1, "aria-label": "The chosen rule" });
  const close = h(
    "button",
    { type: "button", class: "close", "aria-label": "Close the rule", onclick: closeRule },
    "×",
  );
  const [summary, hint, list] = [status(), h("div"), h("section", { class: "card" })];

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
  }, signal);

  function closeRule() {
    const { lhs, rhs } = here();
    graph.mark(lhs, rhs)?.focus();
    remember({ lhs: null, rhs: null });
    showRule();
  }
  panel.addEventListener("keydown", (event) => event.key === "Escape" && closeRule());

  const ruleCard = (rule) => [
    h("h2", null, termLink(rule.lhs), " ⇒ ", termLink(rule.rhs)),
    h("p", { class: "facts" }, relationTag(rule.relation), h("span", null, "weight ", meter(rule.weight))),
    evidence(rule),
  ];

  const stage = h("div", { class: "stage" }, graph.element, panel);
  const page = frame(term, "/term", signal, list, async (signal) => {
    const asked = { term: exact(term.term), min_confidence: cutOff() };
    const [drawing, { rows, total }] = await Promise.all([
      ask("graph", { ...asked, limit: here().drawn }, signal),
      ask("entails", { ...asked, ...paging() }, signal),
    ]);
    const drawn = drawing.terms.length - 1;
    const more = h("a", { href: view("/term", { name: exact(term.term), drawn: MOST_DRAWN }) }, "Draw more");
    fill(
      summary,
      `Entails ${count(total, "term")}`,
      drawn < total && [`; the ${drawn} surest are drawn `, !here().drawn && more],
    );
    fill(list, total ? [table("Entailments", CHAIN_COLUMNS, rows), pager(total)] : nothing("It entails nothing"));
    fill(
      hint,
      total > 0 && h("p", { class: "hint" }, "Choose an edge to see the sentence and the methods behind it."),
      legend(drawing.rules),
    );
    await graph.draw(drawing, signal);
    await showRule();
  });
  const content = [
    page.head,
    h("section", { class: "card" }, h("div", { class: "tools" }, summary, slider(page.load)), stage),
    list,
  ];
  return { title: term.term, content, load: page.load };
}

export async function entailedByView(signal) {
  const term = await ask("term", { term: here().name ?? "" }, signal);
  const [summary, list] = [status(), h("div")];
  const page = frame(term, "/entailed-by", signal, list, async (signal) => {
    const { rows, total } = await ask(
      "entailed-by",
      { term: exact(term.term), min_confidence: cutOff(), ...paging() },
      signal,
    );
    fill(summary, `Entailed by ${count(total, "term")}`);
    fill(list, total ? [table("Entailing terms", CHAIN_COLUMNS, rows), pager(total)] : nothing("Nothing entails it"));
  });
  const content = [
    page.head,
    h("section", { class: "card" }, h("div", { class: "tools" }, summary, slider(page.load)), list),
  ];
  return { title: `What entails ${term.term}`, content, load: page.load };
}

// A type is any phrase, so it need not be a term, and may mean another sense than the term does.
export async function typeView(signal) {
  const [type, subtypes] = [here().name ?? "", here().subtypes === "true"];
  const asked = () => ({ type, subtypes, min_confidence: cutOff() });
  const members = (signal) => ask("members", { ...asked(), ...paging() }, signal);
  let [first, term] = await Promise.all([members(signal), ask("term", { term: type }, signal).catch(() => null)]);
  const [summary, downloads, list] = [status(), h("div", { class: "downloads" }), h("div")];
  const heading = term && [term.term, exact(term.term)].includes(type) ? term : { term: type, isPhrase: !term };
  const page = frame(heading, subtypes ? "subtypes" : "/type", signal, list, async (signal) => {
    const { rows, total, notes } = first ?? (await members(signal));
    const [what, told] = [
      subtypes ? "subtype" : "member",
      notes.filter((note) => !heading.senses || !note.startsWith("Other senses")),
    ];
    const download = (format) =>
      h(
        "a",
        { class: "button", download: true, href: address("/api/members/download", { ...asked(), format }) },
        format.toUpperCase(),
      );
    first = null;
    fill(summary, count(total, what));
    fill(downloads, total > 0 && ["Download", ["csv", "tsv", "json"].map(download)]);
    fill(
      list,
      told.length > 0 &&
        h(
          "ul",
          { class: "notes" },
          told.map((note) => h("li", null, note.replace("--subtypes", "the tab Subtypes"))),
        ),
      total ? [table(`The ${what}s`, MEMBER_COLUMNS, rows), pager(total)] : nothing(`It has no ${what}s`),
    );
  });
  const content = [
    page.head,
    h("section", { class: "card" }, h("div", { class: "tools" }, summary, downloads, slider(page.load)), list),
  ];
  return { title: `${subtypes ? "Subtypes" : "Members"} of ${type}`, content, load: page.load };
}

// The heading and the tabs, and the loading that renews them with the rest when the cut-off moves.
function frame(term, current, outer, list, work) {
  const head = h("header", { class: "head" });
  const load = latest(async (signal) => {
    fill(head, heading(term, current === "subtypes" ? "/type" : current), tabs(term, current));
    await work(signal).catch((error) => signal.aborted || fill(list, failure(error)));
  }, outer);
  return { head, load };
}

function heading({ term, kind, definition, aliases, senses }, path) {
  const more = senses?.slice(SHOWN_SENSES) ?? [];
  return [
    h("h1", null, name(term), " ", h("small", null, KINDS[kind] ?? "Type")),
    definition && h("p", { class: "definition", dir: "auto" }, definition),
    aliases?.length > 0 && h("p", { class: "quiet" }, "Also called ", someOf(aliases, 2 * SHOWN_ALIASES)),
    senses?.length > 0 &&
      h(
        "div",
        { class: "senses" },
        h("span", { class: "quiet" }, "Other senses"),
        chips(senses.slice(0, SHOWN_SENSES), path),
        more.length > 0 && h("details", null, h("summary", null, `${more.length} more`), chips(more, path)),
      ),
  ];
}

function tabs({ term, kind, isPhrase }, current) {
  const tab = (text, key, href) => h("a", { href, "aria-current": key === current && "page" }, text);
  const about = { name: kind ? exact(term) : term };
  return h(
    "nav",
    { class: "tabs", "aria-label": "Views of this term" },
    !isPhrase && [
      tab("Entails", "/term", view("/term", about)),
      tab("Entailed by", "/entailed-by", view("/entailed-by", about)),
    ],
    tab("Members", "/type", view("/type", about)),
    tab("Subtypes", "subtypes", view("/type", { ...about, subtypes: true })),
    !isPhrase && tab("Chain to…", "/why", view("/why", { lhs: about.name })),
  );
}

const status = () => h("p", { class: "summary", role: "status" });

const nothing = (what) => notice(cutOff() ? `${what} at this confidence. A lower one may give an answer.` : `${what}.`);

const someOf = (names, most) => [
  joined(names.slice(0, most).map(name), ", "),
  names.length > most && ` and ${names.length - most} more`,
];
