// The start, and the views of an address that leads nowhere.

import { ask, overview, typed } from "./api.js";
import { h, joined, name } from "./dom.js";
import { chips } from "./parts.js";

const searchBox = () => document.querySelector("#search input");

export async function homeView(signal) {
  const { sources, terms, types } = await overview(signal);
  const card = (heading, text, ...content) =>
    h("section", { class: "card padded" }, h("h2", null, heading), h("p", { class: "quiet" }, text), content);
  const content = [
    h(
      "header",
      { class: "hero" },
      h("h1", null, "Ask for a list"),
      h(
        "p",
        null,
        "Type what you want in your own words, and see why each member is on it. A name opens what it entails.",
      ),
    ),
    terms.length > 0 &&
      h(
        "div",
        { class: "cards" },
        card("Types", "Their members, to read or to download.", chips(types, "/type")),
        card("Terms", "What each entails, and the sentence behind every step.", chips(terms)),
      ),
    sources.length > 0 && h("p", { class: "quiet origin" }, "Read from ", joined(sources.map(name), ", ")),
  ];
  return { content, focus: searchBox() };
}

const deadEnd = (title, heading, sentence, ...more) => ({
  title,
  content: h("header", { class: "head plain" }, h("h1", null, heading), h("p", { class: "quiet" }, sentence), more),
});

export async function unknownView(signal, error) {
  const { rows } = await ask("complete", { text: typed() }, signal);
  const near = [...new Set([...rows.map((row) => row.term), ...(error?.suggestions ?? [])])];
  const path = location.pathname === "/search" ? "/term" : location.pathname;
  const heading = ["Nothing is known as “", name(typed()), "”"];
  if (!near.length) return deadEnd("No such term", heading, error?.message ?? "The graph has nothing like it.");
  return deadEnd("No such term", heading, "Did you mean one of these?", chips(near, path));
}

export const noNameView = () => ({
  ...deadEnd("No name", "Which term?", "This address names no term. Search for one above."),
  focus: searchBox(),
});

export const noPageView = () =>
  deadEnd("No such page", "There is no such page", [
    "Search above, or go to ",
    h("a", { href: "/" }, "the start"),
    ".",
  ]);
