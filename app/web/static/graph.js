// Draws terms as links and rules as buttons. The server's Graphviz says where each goes.

import { exact, request, view } from "./api.js";
import { figure, fill, h, name, svg } from "./dom.js";

const SMALLEST = 0.8; // a wider drawing scrolls, since smaller text cannot be read
const MARGIN = 20;
const DIRECTIONS = {
  ArrowLeft: [["right", "left", "y"], -1],
  ArrowRight: [["left", "right", "y"], 1],
  ArrowUp: [["bottom", "top", "x"], -1],
  ArrowDown: [["top", "bottom", "x"], 1],
};

export function graphView(select) {
  const frame = h("div", { class: "graph", role: "group", "aria-label": "Graph. The arrow keys move within it." });
  let drawn = { edges: [], fit() {} };
  frame.addEventListener("keydown", moveFocus);
  new ResizeObserver(() => requestAnimationFrame(() => drawn.fit())).observe(frame);

  async function draw({ terms, rules }, signal) {
    const places = new Map(terms.map(({ term }, at) => [term, at]));
    const nodes = terms.map(node);
    const labels = rules.map((rule) => label(rule, select));
    // In the order of reading, each term comes after the rules that lead to it.
    const ordered = nodes.map((box, at) => [labels.filter((_, edge) => places.get(rules[edge].rhs) === at), box]);
    const sheet = h("div", { class: "sheet unplaced" }, ordered);
    frame.append(sheet);
    const size = (element) => ({ width: element.offsetWidth || 1, height: element.offsetHeight || 1 });
    const links = rules.map((rule, at) => ({
      ...size(labels[at]),
      start: places.get(rule.lhs),
      end: places.get(rule.rhs),
    }));
    const layout = await request("/layout", signal, { boxes: nodes.map(size), links }).finally(() => sheet.remove());

    nodes.forEach((box, at) => place(box, layout.centres[at]));
    const edges = rules.map((rule, at) => edge(rule, labels[at], layout.curves[at]));
    const { width, height } = layout;
    sheet.prepend(
      svg(
        "svg",
        { width, height, "aria-hidden": "true" },
        edges.map(({ line }) => line),
      ),
    );
    sheet.classList.remove("unplaced");
    const scaled = h("div", { class: "scaled" }, sheet);
    const fit = () => {
      const scale = Math.max(SMALLEST, Math.min(1, (frame.clientWidth - 2 * MARGIN) / width));
      sheet.style.scale = scale;
      Object.assign(scaled.style, { width: `${width * scale}px`, height: `${height * scale}px` });
    };
    drawn = { edges, fit };
    fill(frame, scaled);
    fit();
  }

  // Marks the edge between two terms, and gives its button.
  function mark(lhs, rhs) {
    const isMeant = ({ rule }) => rule.lhs === lhs && rule.rhs === rhs;
    for (const edge of drawn.edges) {
      edge.button.setAttribute("aria-pressed", String(isMeant(edge)));
      edge.line.classList.toggle("chosen", isMeant(edge));
    }
    return drawn.edges.find(isMeant)?.button;
  }

  return { element: frame, draw, mark };
}

function node({ term, confidence }, at) {
  if (!at) return h("span", { class: "node root", title: term }, name(term));
  return h(
    "a",
    { class: "node", href: view("/term", { name: exact(term) }), title: term },
    name(term),
    confidence != null && h("small", null, figure(confidence)),
  );
}

const label = (rule, select) =>
  h(
    "button",
    {
      type: "button",
      class: "relation",
      "data-relation": rule.relation,
      "aria-pressed": "false",
      "aria-label": `Rule: ${rule.lhs} ${rule.relation} ${rule.rhs}, weight ${figure(rule.weight)}`,
      onclick: () => select(rule),
    },
    rule.relation,
  );

function place(element, [x, y]) {
  Object.assign(element.style, { left: `${x}px`, top: `${y}px` });
}

function edge(rule, button, { path, label }) {
  const stroke = svg("path", { class: "stroke", d: path });
  const length = stroke.getTotalLength();
  const [from, to] = [length - 0.1, length].map((along) => stroke.getPointAtLength(along));
  const turn = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  const line = svg(
    "g",
    { class: "edge", "data-relation": rule.relation, onclick: () => button.click() },
    svg("path", { class: "reach", d: path }),
    stroke,
    svg("path", {
      class: "tip",
      d: "M7,0 L-1,3.8 L-1,-3.8 Z",
      transform: `translate(${to.x} ${to.y}) rotate(${turn})`,
    }),
  );
  place(button, label);
  return { rule, button, line };
}

// To the nearest box that lies wholly in the key's direction.
function moveFocus(event) {
  const [sides, sign] = DIRECTIONS[event.key] ?? [];
  if (!sides || event.altKey || event.metaKey || event.target === event.currentTarget) return;
  const [back, front, across] = sides;
  const from = event.target.getBoundingClientRect();
  const cost = (element) => {
    const to = element.getBoundingClientRect();
    const gap = sign * (to[back] - from[front]);
    return gap >= 0 ? gap + 3 * Math.abs(to[across] - from[across]) : Infinity;
  };
  const [nearest] = [...event.currentTarget.querySelectorAll("a, button")].sort((a, b) => cost(a) - cost(b) || 0);
  if (cost(nearest) < Infinity) nearest.focus();
  event.preventDefault();
}
