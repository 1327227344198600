// The heading and the tabs of a term or a phrase.

import { ask, exact, typed, view } from "./api.js";
import { fill, h, name } from "./dom.js";
import { answerCard, chips, someOf } from "./parts.js";

const SHOWN_SENSES = 8;
const SHOWN_ALIASES = 6;
const KINDS = { article: "Article", word: "Word", alias: "Alias" };

// A type is any phrase, so it need not be a term, and may mean another sense than the term does.
export async function typeNamed(signal) {
  const term = await ask("term", { term: typed() }, signal).catch(() => null);
  return term && [term.term, exact(term.term)].includes(typed()) ? term : { term: typed(), isPhrase: !term };
}

// A view of one card under a heading. The links of the heading are renewed with the card, as they hold the cut-off.
export function framed({ title, term, tab, signal, controls, work }) {
  const head = h("header", { class: "head" });
  const card = answerCard(signal, controls, (...given) => {
    fill(head, heading(term, location.pathname), tabs(term, tab));
    return work(...given);
  });
  return { title, content: [head, card.element], load: card.load };
}

function heading({ term, kind, definition, aliases, senses }, path) {
  const more = senses?.slice(SHOWN_SENSES) ?? [];
  return [
    h("h1", null, name(term), " ", h("small", null, KINDS[kind] ?? "Type")),
    definition && h("p", { class: "definition", dir: "auto" }, definition),
    aliases?.length > 0 && h("p", { class: "quiet" }, "Also called ", someOf(aliases, SHOWN_ALIASES)),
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
  const tab = (text, href) => h("a", { href, "aria-current": text === current && "page" }, text);
  const about = { name: kind ? exact(term) : term };
  return h(
    "nav",
    { class: "tabs", "aria-label": "Views of this term" },
    !isPhrase && [tab("Entails", view("/term", about)), tab("Entailed by", view("/entailed-by", about))],
    tab("Members", view("/type", about)),
    tab("Subtypes", view("/type", { ...about, subtypes: true })),
    tab("Tree", view("/taxonomy", about)),
    !isPhrase && tab("Chain to…", view("/why", { lhs: about.name })),
  );
}
