// Shows the view of the current address, and follows links without loading the page again.

import { ask, here, latest, view } from "./api.js";
import { fill, h, name } from "./dom.js";
import { failure } from "./parts.js";
import { termBox } from "./search.js";
import { entailedByView, entailsView, typeView } from "./term.js";
import { chainView, homeView, typesView, unknownView } from "./views.js";

const VIEWS = {
  "/": homeView,
  "/term": entailsView,
  "/entailed-by": entailedByView,
  "/type": typeView,
  "/types": typesView,
  "/why": chainView,
};
const main = document.querySelector("#view");

// A view gives its `title` and `content`, and may name what to `focus` and what to `load` once it is on the page.
async function build(signal) {
  try {
    return await VIEWS[location.pathname](signal, go);
  } catch (error) {
    if (error.status !== 404) throw error;
    // "cities in France" is no term, but it has members.
    const isType =
      location.pathname === "/term" &&
      (await ask("members", { type: here().name, limit: 1 }, signal).catch(() => null));
    if (!isType) return unknownView(error, signal);
    history.replaceState(null, "", view("/type", { name: here().name }));
    return typeView(signal);
  }
}

const show = latest(async (signal, { takesFocus, scrollY = 0 }) => {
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
});

function go(address) {
  history.replaceState({ scrollY }, "");
  history.pushState(null, "", address);
  show({ takesFocus: true });
}

const search = termBox({
  id: "query",
  label: "Search for a term or a type",
  placeholder: "Search for a term or a type",
  extra: (text) => [{ term: text, path: "/type", label: ["Members of “", name(text), "”"] }],
  choose(text, path = "/term") {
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
  else go(link.href);
});

document.addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.ctrlKey || event.metaKey || event.target.matches("input[type=text]")) return;
  event.preventDefault();
  search.input.focus();
});

history.scrollRestoration = "manual";
addEventListener("popstate", (event) => show({ takesFocus: true, ...event.state }));
show({});
