// The views of lists: the members of a phrase, its subtypes, and the types of the graph.

import { address, ask, cutOff, here, typed } from "./api.js";
import { count, fill, h, name } from "./dom.js";
import { framed, typeNamed } from "./heading.js";
import { answerCard, filterBox, meter, notes, nothing, notice, slider, someOf, sortBox, termLink } from "./parts.js";
import { CONFIDENCE, MEMBERS, TERM, pagedTable, paging, reasonColumns } from "./tables.js";

const SHOWN_ALIASES = 3;
const TYPE = ["Type", null, (row) => termLink(row.term, "/type")];
const ALIASES = ["Aliases", "more quiet", (row) => someOf(row.aliases, SHOWN_ALIASES)];

export async function typeView(signal) {
  const [term, parts] = await Promise.all([typeNamed(signal), ask("reading", { type: typed() }, signal)]);
  return (here().subtypes === "true" ? subtypesView : membersView)(signal, term, parts.rows);
}

function membersView(signal, term, parts) {
  const list = { words: typed(), name: (parts.length === 1 && parts[0].term) || term.term };
  const [chain, actions] = reasonColumns(list);
  const downloads = h("div", { class: "downloads" });

  async function work(signal, summary, body) {
    const asked = { type: list.words, min_confidence: cutOff(), sort: here().sort, filter: here().filter };
    const href = (format) => address("/api/members/download", { ...asked, format });
    const download = (format) => h("a", { class: "button", download: true, href: href(format) }, format.toUpperCase());
    fill(downloads, "Download", ["csv", "tsv", "json"].map(download));
    const page = await ask("members", { ...asked, ...paging() }, signal);
    const isShown = (note) => note.includes(" is read as: ") || (term.senses && note.startsWith("Other senses"));
    fill(summary, count(page.total, "member"));
    fill(
      body,
      parts.length > 1 && reading(parts),
      notes(page.notes.filter((note) => !isShown(note)).map((note) => note.replace("--subtypes", "the tab Subtypes"))),
      page.total
        ? pagedTable("The members", [TERM, CONFIDENCE, chain, ALIASES, actions], page)
        : nothing("It has no members"),
    );
  }
  const controls = (load) => [filterBox(load), sortBox(load), downloads, slider(load)];
  return framed({ title: `Members of ${term.term}`, term, tab: "Members", signal, controls, work });
}

function reading(parts) {
  function meaning({ role, term, understood }) {
    if (!understood) return "not understood";
    if (role === "wish") return "the best known first";
    if (term) return [role === "type" && "type ", termLink(term, role === "type" ? "/type" : "/term")];
    return role === "time" ? "a time" : "in the article’s words";
  }
  const item = (part) =>
    h("li", { class: !part.understood && "failure" }, name(part.text), h("small", null, meaning(part)));
  return h("div", { class: "reading" }, h("span", { class: "quiet" }, "Read as"), h("ul", null, parts.map(item)));
}

function subtypesView(signal, term) {
  async function work(signal, summary, body) {
    const page = await ask("subtypes", { type: typed(), min_confidence: cutOff(), ...paging() }, signal);
    fill(summary, count(page.total, "subtype"));
    fill(
      body,
      page.total ? pagedTable("The subtypes", [TYPE, MEMBERS, CONFIDENCE], page) : nothing("It has no subtypes"),
    );
  }
  const controls = (load) => [filterBox(load), slider(load)];
  return framed({ title: `Subtypes of ${term.term}`, term, tab: "Subtypes", signal, controls, work });
}

export function typesView(signal) {
  const columns = [TYPE, MEMBERS, ["Share of proper names", null, (row) => meter(row.named_share)]];
  const card = answerCard(signal, filterBox, async (signal, summary, body) => {
    fill(summary, "Counting the members of every type…");
    let page = await ask("types", paging(), signal);
    // A small graph has no long lists, and a table of rules no proper names.
    if (!page.total) page = await ask("types", { ...paging(), min_members: 2, min_named_share: 0 }, signal);
    fill(summary, count(page.total, "type"));
    fill(body, page.total ? pagedTable("Types", columns, page) : notice("No such type has several members."));
  });
  const head = h(
    "header",
    { class: "head plain" },
    h("h1", null, "Types"),
    h("p", { class: "quiet" }, "The terms with most members. Any other phrase can be a type too: search for it."),
  );
  return { title: "Types", content: [head, card.element], load: card.load };
}
