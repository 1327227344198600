// Why a rule, a chain or a member holds.

import { figure, h, name } from "./dom.js";
import { METHODS, RELATIONS } from "./glossary.js";
import { meter, relationTag, termLink } from "./parts.js";

export const legend = (rules) =>
  h(
    "dl",
    { class: "legend" },
    Object.entries(RELATIONS)
      .filter(([relation]) => rules.some((rule) => rule.relation === relation))
      .map(([relation, meaning]) => [h("dt", null, relationTag(relation)), h("dd", null, meaning)]),
  );

export const facts = (rule) =>
  h("p", { class: "facts" }, relationTag(rule.relation), h("span", null, "weight ", meter(rule.weight)));

export const confidenceOf = (rules) => figure(rules.reduce((product, rule) => product * rule.weight, 1));

// A chain for each part of a phrase, or the one chain between two terms.
export function reason(rules) {
  const runs = [];
  for (const rule of rules) {
    const last = runs.at(-1)?.at(-1);
    if (last && last.rhs === rule.lhs && last.part === rule.part) runs.at(-1).push(rule);
    else runs.push([rule]);
  }
  const heading = ({ part }) => runs.length > 1 && part && h("p", { class: "part" }, name(part));
  return runs.map((run) => [heading(run[0]), chain(run)]);
}

function chain(rules) {
  const step = (rule) => h("div", { class: "step" }, facts(rule), evidence(rule));
  const { rhs, methods } = rules.at(-1);
  return h(
    "ol",
    { class: "chain" },
    rules.map((rule) => h("li", { "data-relation": rule.relation }, h("h2", null, termLink(rule.lhs)), step(rule))),
    h("li", null, h("h2", null, methods.includes("words") ? name(rhs) : termLink(rhs))),
  );
}

// What stands behind a rule: its sentence, its methods and its source.
export function evidence(rule) {
  const page = rule.url
    ? h("a", { class: "source", href: rule.url, rel: "noreferrer", target: "_blank" }, name(rule.page), " ↗")
    : rule.page && termLink(rule.page);
  const method = (method) => h("li", null, h("code", null, method), " ", h("span", null, METHODS[method]));
  return h(
    "dl",
    { class: "evidence" },
    rule.sentence && [
      h("dt", null, "Sentence"),
      h("dd", null, h("blockquote", { dir: "auto" }, marked(rule.sentence, rule.rhs))),
    ],
    h("dt", null, "Methods"),
    h("dd", null, h("ul", null, rule.methods.map(method))),
    rule.grounds && [h("dt", null, "Grounds"), h("dd", null, rule.grounds)],
    rule.source && [h("dt", null, "Source"), h("dd", null, page && [page, " in "], name(rule.source))],
  );
}

function marked(sentence, term) {
  const words = term.replace(/ \([^()]+\)$/, "").replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
  const found = new RegExp(`(?<!\\p{L})${words}\\p{L}*`, "iu").exec(sentence);
  if (!found) return sentence;
  return [sentence.slice(0, found.index), h("mark", null, found[0]), sentence.slice(found.index + found[0].length)];
}
