// The view of the chain between two terms, and what to try where there is none.

import { address, ask, cutOff, exact, here, view } from "./api.js";
import { count, figure, fill, h, name } from "./dom.js";
import { answerCard, notes, notice, slider } from "./parts.js";
import { confidenceOf, reason } from "./reasons.js";
import { termBox } from "./search.js";

export function chainView(signal, go) {
  const pair = { lhs: here().lhs?.trim() ?? "", rhs: here().rhs?.trim() ?? "" };
  const from = termBox({ id: "lhs", label: "From", placeholder: "cruiser", value: pair.lhs, choose: submit });
  const to = termBox({ id: "rhs", label: "To", placeholder: "ship", value: pair.rhs, choose: submit });

  function submit() {
    const empty = [from, to].find((box) => !box.input.value.trim());
    if (empty) empty.input.focus();
    else go(view("/why", { lhs: from.input.value.trim(), rhs: to.input.value.trim() }));
  }

  const card = answerCard(signal, slider, async (signal, summary, body) => {
    if (!pair.lhs || !pair.rhs) {
      fill(summary);
      return fill(body, notice("Name two terms to see the surest chain of rules from the one to the other."));
    }
    const page = await ask("why", { ...pair, min_confidence: cutOff() }, signal).catch((error) => {
      if (error.status !== 404) throw error;
      return { rows: [], notes: [error.message] };
    });
    const { rows } = page;
    fill(body, notes(page.notes), rows.length ? reason(rows) : await waysOut(pair, signal));
    fill(summary, rows.length ? `${count(rows.length, "step")}, confidence ${confidenceOf(rows)}` : "No chain");
  });

  const field = (box, text) => h("div", null, h("label", { for: box.input.id }, text), box.element);
  const form = h(
    "form",
    { class: "pair", onsubmit: (event) => (event.preventDefault(), submit()) },
    field(from, "From"),
    field(to, "To"),
    h("button", { class: "button main" }, "Find the chain"),
  );
  return {
    title: pair.lhs && pair.rhs ? `${pair.lhs} ⇒ ${pair.rhs}` : "Chain",
    content: [h("header", { class: "head plain" }, h("h1", null, "The chain between two terms"), form), card.element],
    load: card.load,
    focus: [from, to].find((box) => !box.input.value)?.input,
  };
}

// The pairs near this one that have a chain, and for each side its other senses or the names near it.
async function waysOut(pair, signal) {
  const [{ rows }, ...others] = await Promise.all([
    ask("other-chains", pair, signal),
    otherNames(pair, "lhs", signal),
    otherNames(pair, "rhs", signal),
  ]);
  function link({ lhs, rhs, confidence }) {
    const href =
      confidence < cutOff()
        ? address("/why", { lhs, rhs, min_confidence: figure(confidence) })
        : view("/why", { lhs, rhs });
    const isSame = lhs === pair.lhs && rhs === pair.rhs;
    const text = isSame ? `Lower the cut-off to ${figure(confidence)}` : [name(lhs), " ⇒ ", name(rhs)];
    return h("a", { href }, text);
  }
  const none = notice("No chain leads from ", name(pair.lhs), " to ", name(pair.rhs), ".");
  return [none, h("div", { class: "ways-out" }, choices("These have a chain", rows.map(link)), others)];
}

async function otherNames(pair, side, signal) {
  const { senses, suggestions } = await ask("term", { term: pair[side] }, signal).catch((error) => error);
  const link = (term) => h("a", { href: view("/why", { ...pair, [side]: exact(term) }) }, name(term));
  return choices(
    [senses ? "Other senses of " : "Names near ", name(pair[side])],
    (senses ?? suggestions ?? []).map(link),
  );
}

function choices(heading, links) {
  const items = links.map((link) => h("li", null, link));
  return links.length > 0 && [h("p", { class: "quiet" }, heading), h("ul", { class: "chips" }, items)];
}
