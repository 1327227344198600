// A text box that completes terms: the ARIA combobox pattern.

import { ask, exact, latest } from "./api.js";
import { fill, h, name } from "./dom.js";

const COMPLETIONS = 20; // room for every sense of a name

export function termBox({ id, label, placeholder, value = "", choose, extra = () => [] }) {
  let options = [];
  let active = -1;
  const list = h("ul", { id: `${id}-options`, class: "options", role: "listbox", "aria-label": label, hidden: true });
  const input = h("input", {
    id,
    value,
    placeholder,
    type: "text",
    maxlength: 1000,
    role: "combobox",
    "aria-label": label,
    "aria-autocomplete": "list",
    "aria-expanded": "false",
    "aria-controls": list.id,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    enterkeyhint: "search",
    oninput: () => (mark(-1), complete()),
    onkeydown: onKey,
    onblur: close,
  });

  const complete = latest(async (signal, isWanted = true) => {
    const text = input.value;
    if (!isWanted || !text.trim()) return show([]);
    const { rows } = await ask("complete", { text, limit: COMPLETIONS }, signal).catch(() => ({ rows: [] }));
    if (!signal.aborted) show([...rows, ...extra(text.trim())]);
  });

  function close() {
    complete(false);
  }

  function show(found) {
    options = found;
    fill(list, found.map(item));
    list.hidden = !found.length;
    input.setAttribute("aria-expanded", String(!list.hidden));
    mark(-1);
  }

  function item(option, at) {
    const isAlias = option.matched && option.matched.toLowerCase() !== option.term.toLowerCase();
    const keepFocus = (event) => event.preventDefault();
    return h(
      "li",
      { id: `${id}-${at}`, role: "option", onmousedown: keepFocus, onclick: () => pick(option) },
      h("span", null, option.label ?? name(option.term)),
      h("small", null, isAlias ? ["also ", name(option.matched)] : option.type && name(option.type)),
    );
  }

  function mark(at) {
    active = at;
    [...list.children].forEach((child, place) => child.setAttribute("aria-selected", String(place === at)));
    if (at < 0) return input.removeAttribute("aria-activedescendant");
    input.setAttribute("aria-activedescendant", list.children[at].id);
    list.children[at].scrollIntoView({ block: "nearest" });
  }

  function pick(option) {
    input.value = option.matched ? exact(option.term) : option.term;
    close();
    choose(input.value, option.path ?? (option.matched ? "/term" : "/search"));
  }

  function onKey(event) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.isComposing) return;
    if (step && !options.length) complete();
    else if (step) mark(((active + 1 + step + options.length + 1) % (options.length + 1)) - 1);
    else if (event.key === "Enter" && input.value.trim()) pick(options[active] ?? { term: input.value.trim() });
    else if (event.key === "Escape" && options.length) close();
    else return;
    event.preventDefault();
  }

  return { input, element: h("div", { class: "term-box" }, input, list) };
}
