// Shows the view of the current address, and follows links without loading the page again.

import { ask, latest, typed, view } from "./api.js";
import { chainView } from "./chain.js";
import { fill, h, name } from "./dom.js";
import { typeView, typesView } from "./lists.js";
import { marksBar } from "./marks.js";
import { failure } from "./parts.js";
import { termBox } from "./search.js";
import { entailedByView, entailsView } from "./term.js";
import { treeView } from "./tree.js";
import { homeView, noNameView, noPageView, unknownView } from "./views.js";

const NAMED_VIEWS = {
  "/search": searchView,
  "/term": entailsView,
  "/entailed-by": entailedByView,
  "/type": typeView,
  "/taxonomy": treeView,
};
const VIEWS = { "/": homeView, "/types": typesView, "/why": chainView, ...NAMED_VIEWS };
const main = document.querySelector("#view");

// A view gives its `title` and `content`, and may name what to `focus` and what to `load` once it is on the page.
async function build(signal) {
  if (location.pathname in NAMED_VIEWS && !typed()) return noNameView();
  try {
    return await (VIEWS[location.pathname] ?? noPageView)(signal, go);
  } catch (error) {
    if (error.status !== 404) throw error;
    // "cities in France" is no term, but it has members.
    return location.pathname === "/term" ? searchView(signal) : unknownView(signal, error);
  }
}

async function searchView(signal) {
  const found = await ask("destination", { query: typed() }, signal);
  if (!found.view) return unknownView(signal);
  history.replaceState(null, "", view(`/${found.view}`, { name: typed() }));
  return VIEWS[location.pathname](signal);
}

const show = latest(async (signal, { takesFocus, showsRows, scrollY = 0 }) => {
  main.setAttribute("aria-busy", "true");
  try {
    const { title, content, load, focus } = await build(signal);
    signal.throwIfAborted();
    document.title = title ? `${title} · entailgraph` : "entailgraph";
    fill(main, content);
    (focus ?? (takesFocus ? main : null))?.focus({ preventScroll: true });
    await load?.();
  } catch (error) {
    signal.throwIfAborted();
    fill(main, failure(error));
  }
  signal.throwIfAborted();
  main.removeAttribute("aria-busy");
  scrollTo(0, scrollY);
  if (showsRows) main.querySelector("table")?.scrollIntoView();
});

function go(address, showsRows = false) {
  history.replaceState({ scrollY }, "");
  history.pushState(null, "", address);
  show({ takesFocus: true, showsRows });
}

const search = termBox({
  id: "query",
  label: "Search for a list or a term",
  placeholder: "A list, such as rivers of Peru, or a term",
  extra: (text) => [{ term: text, path: "/type", label: ["Members of “", name(text), "”"] }],
  choose(text, path) {
    search.input.value = "";
    go(view(path, { name: text }));
  },
});
fill(document.querySelector("#search"), search.element, h("kbd", { "aria-hidden": "true" }, "/")).addEventListener(
  "submit",
  (event) => event.preventDefault(),
);

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  if (link.origin !== location.origin || !(link.pathname in VIEWS)) return;
  event.preventDefault();
  if (link.hash) main.focus();
  else go(link.href, Boolean(link.closest(".pager")));
});

document.addEventListener("keydown", (event) => {
  if (
    event.key !== "/" ||
    event.ctrlKey ||
    event.metaKey ||
    event.target.matches("input[type=text], input[type=search]")
  )
    return;
  event.preventDefault();
  search.input.focus();
});

main.addEventListener("jump", (event) => go(event.detail, true));

document.body.append(marksBar);
history.scrollRestoration = "manual";
addEventListener("popstate", (event) => show({ takesFocus: true, ...event.state }));
show({});
