// The pieces that several views share.

import { DEFAULT_CUT_OFF, address, cutOff, exact, here, remember, view } from "./api.js";
import { figure, h, joined, name } from "./dom.js";

export const PAGE_ROWS = 50;
const SLIDER_PAUSE = 60; // ms

const METHODS = {
  manual: "given by a user",
  head: "the phrase without a modifier",
  redirect: "a redirect between titles",
  "be-complement": "what the definition says it is",
  "be-complement-indirect": "what the definition says of another subject",
  parenthesis: "the qualifier in the title",
  link: "the text of links to the article",
  "all-nouns-top": "a noun of the definition, on a sure path",
  "all-nouns-middle": "a noun of the definition",
  "all-nouns-bottom": "a noun of the definition, on an unsure path",
  alias: "a name in bold",
  "short-description": "the article’s short description",
  category: "the article’s category",
  infobox: "the article’s infobox",
  "life-dates": "dates of birth and death",
  "shared-members": "the two types share their members",
  wordnet: "a link in WordNet",
  hearst: "a phrase such as “X and other Y” in running text",
  "learned-pattern": "a pattern learned from running text",
  meronym: "a phrase for a part in running text",
};

const RELATIONS = {
  names: "is another name for",
  "same-as": "means the same as",
  "is-a": "is one, or a kind of",
  "located-in": "lies in",
  "part-of": "belongs to",
  origin: "comes from",
  "created-by": "was made by",
  field: "is active in, or about",
  "refers-to": "is tied to, in some other way",
};

export const legend = (rules) =>
  h(
    "dl",
    { class: "legend" },
    Object.entries(RELATIONS)
      .filter(([relation]) => rules.some((rule) => rule.relation === relation))
      .map(([relation, meaning]) => [h("dt", null, relationTag(relation)), h("dd", null, meaning)]),
  );

export const termLink = (term, path = "/term") => h("a", { href: view(path, { name: exact(term) }) }, name(term));

export const chips = (terms, path) =>
  h(
    "ul",
    { class: "chips" },
    terms.map((term) => h("li", null, termLink(term, path))),
  );

export const relationTag = (relation) => h("span", { class: "relation", "data-relation": relation }, relation);

export function meter(confidence) {
  const bar = h("i", { "aria-hidden": "true" });
  bar.style.setProperty("--share", confidence);
  return h("span", { class: "meter" }, bar, figure(confidence));
}

export const notice = (...content) => h("p", { class: "notice" }, content);

export const failure = (error) => h("p", { class: "notice failure", role: "alert" }, error.message);

export function slider(changed) {
  let timer;
  const shown = h("output", { for: "cut-off", "aria-hidden": "true" }, figure(cutOff()));
  const input = h("input", { id: "cut-off", type: "range", min: 0, max: 1, step: 0.01, value: cutOff() });
  input.addEventListener("input", () => {
    shown.textContent = figure(input.valueAsNumber);
    clearTimeout(timer);
    timer = setTimeout(() => {
      if (!input.isConnected) return;
      remember({ min_confidence: input.valueAsNumber === DEFAULT_CUT_OFF ? null : input.value, page: null });
      changed();
    }, SLIDER_PAUSE);
  });
  return h("div", { class: "slider" }, h("label", { for: "cut-off" }, "Confidence at least"), input, shown);
}

// Columns are [heading, class, cell of a row]. Those of the class "more" are left out on a narrow screen.
export const table = (caption, columns, rows) =>
  h(
    "table",
    { "aria-label": caption },
    h(
      "thead",
      null,
      h(
        "tr",
        null,
        columns.map(([heading, style]) => h("th", { scope: "col", class: style }, heading)),
      ),
    ),
    h(
      "tbody",
      null,
      rows.map((row) =>
        h(
          "tr",
          null,
          columns.map(([, style, cell]) => h("td", { class: style }, cell(row))),
        ),
      ),
    ),
  );

export function chainLink({ path }) {
  const [lhs, rhs, between] = [path[0], path.at(-1), path.slice(1, -1)];
  const href = view("/why", { lhs: exact(lhs), rhs: exact(rhs) });
  const text = between.length ? ["via ", joined(between.map(name), " › ")] : "direct";
  return h("a", { class: "quiet", href, title: `Why ${lhs} entails ${rhs}` }, text);
}

const pageNumber = () => Math.min(Math.max(1, Number.parseInt(here().page, 10) || 1), 1e7);

export const paging = () => ({ offset: (pageNumber() - 1) * PAGE_ROWS, limit: PAGE_ROWS });

export function pager(total) {
  const [page, last] = [pageNumber(), Math.max(1, Math.ceil(total / PAGE_ROWS))];
  const link = (text, to, rel) =>
    to >= 1 && to <= last
      ? h(
          "a",
          { class: "button", rel, href: address(location.pathname, { ...here(), page: to > 1 ? to : null }) },
          text,
        )
      : h("span", { class: "button", "aria-disabled": "true" }, text);
  return (
    (last > 1 || page > 1) &&
    h(
      "nav",
      { class: "pager", "aria-label": "Pages" },
      link("Previous", Math.min(page - 1, last), "prev"),
      `Page ${page.toLocaleString("en")} of ${last.toLocaleString("en")}`,
      link("Next", page + 1, "next"),
    )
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
    rule.source && [h("dt", null, "Source"), h("dd", null, page && [page, " in "], name(rule.source))],
  );
}

function marked(sentence, term) {
  const words = term.replace(/ \([^()]+\)$/, "").replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
  const found = new RegExp(`(?<!\\p{L})${words}\\p{L}*`, "iu").exec(sentence);
  if (!found) return sentence;
  return [sentence.slice(0, found.index), h("mark", null, found[0]), sentence.slice(found.index + found[0].length)];
}
