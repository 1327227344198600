// Makes elements. A string always becomes a text node, so no term is ever read as markup.

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  return fill(element, children);
}

export const h = (tag, attributes, ...children) => filled(document.createElement(tag), attributes, children);

export const svg = (tag, attributes, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child != null && child !== false));
  return element;
}

// Keeps a right-to-left name from turning the text around it.
export const name = (text) => h("bdi", null, text);

export const joined = (parts, between) => parts.map((part, at) => (at ? [between, part] : part));

export const count = (number, one, many = `${one}s`) => `${number.toLocaleString("en")} ${number === 1 ? one : many}`;

// Rounded down, so that nothing looks as sure as a cut-off that would drop it.
export const figure = (number) => (Math.floor(number * 100 + 1e-9) / 100).toFixed(2);
