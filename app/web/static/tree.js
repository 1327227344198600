// The kinds under a type, as a tree that folds.

import { ask, cutOff, typed } from "./api.js";
import { count, fill, h } from "./dom.js";
import { framed, typeNamed } from "./heading.js";
import { meter, notes, nothing, slider, termLink } from "./parts.js";

const MOST_ROWS = 1000; // of one request

export async function treeView(signal) {
  const term = await typeNamed(signal);

  async function work(signal, summary, body) {
    const rows = [];
    let page;
    do {
      const asked = { root: typed(), min_confidence: cutOff(), offset: rows.length, limit: MOST_ROWS };
      page = await ask("taxonomy", asked, signal);
      rows.push(...page.rows);
    } while (page.rows.length && rows.length < page.total);
    fill(summary, count(rows.length, "kind"));
    fill(body, notes(page.notes), rows.length ? tree(rows) : nothing("No kinds stand under it"));
  }
  return framed({ title: `Tree of ${term.term}`, term, tab: "Tree", signal, controls: slider, work });
}

// A branch is made when it is first opened. The widest come first.
function tree(rows) {
  const children = Map.groupBy(rows, (row) => row.parent);
  const sizes = new Map();
  for (const { child, parent } of rows.toReversed())
    sizes.set(parent, (sizes.get(parent) ?? 0) + (sizes.get(child) ?? 0) + 1);
  const widestFirst = (one, other) => (sizes.get(other.child) ?? 0) - (sizes.get(one.child) ?? 0);
  const level = (parent) => h("ul", null, children.get(parent).toSorted(widestFirst).map(branch));

  function branch({ child, confidence }) {
    const link = termLink(child, "/type");
    if (!children.has(child)) return h("li", null, h("div", null, link, meter(confidence)));
    const size = h("small", null, count(sizes.get(child), "kind"));
    const details = h("details", null, h("summary", null, link, size, meter(confidence)));
    details.addEventListener("toggle", () => details.append(level(child)), { once: true });
    return h("li", null, details);
  }
  return h("div", { class: "tree" }, level(rows[0].parent));
}
