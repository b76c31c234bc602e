/** Two graphs to edit, their product, and the walks that they have in common. */
import { button, select, slider, toggle } from "./core/controls.js";
import { count, format } from "./core/format.js";
import { widget } from "./core/widget.js";
import { MAX_NODES, TOOLS, drawNode, editableGraph } from "./draw/graphs.js";
import { Plot } from "./draw/plot.js";
import { linspace, memo, range } from "./math/arrays.js";
import { decayLimit, geometricSum, product, walkCounts } from "./math/graphs.js";

const LONGEST = 8;
const [ROWS, COLUMNS] = ["abcdef", "123456"];

/** A line between two points of the lattice, bowed if it would cross a third. @param {number[][]} ends */
function latticeEdge([[x0, y0], [x1, y1]]) {
  const [dx, dy] = [x1 - x0, y1 - y0];
  const crosses = [2, 3, 5].some((factor) => dx % factor === 0 && dy % factor === 0);
  const bow = crosses ? 1.5 / Math.hypot(dx, dy) : 0;
  return linspace(0, 1, 13).map((t) => {
    const aside = bow * t * (1 - t);
    return [x0 + t * dx - aside * dy, y0 + t * dy + aside * dx];
  });
}

/**
 * @param {Plot} plot
 * @param {ReturnType<typeof product>} graph
 * @param {(u: number) => string} label
 * @param {number[]} sizes of G and H
 */
function drawProduct(plot, { pairs, A }, label, [rows, columns]) {
  /** @type {(names: string, n: number) => [number, string][]} */
  const ticks = (names, n) => range(n).map((i) => [i, names[i]]);
  const end = Math.max(rows, columns, 1) - 0.5;
  plot.set({
    x: [-0.5, end],
    y: [end, -0.5],
    xticks: ticks(COLUMNS, columns),
    yticks: ticks(ROWS, rows),
  });
  const places = pairs.map(([u, v]) => [v, u]);
  const edges = A.flatMap((row, i) => range(i).flatMap((j) => (row[j] ? [[i, j]] : [])));
  plot.lines(
    edges.map((edge) => latticeEdge(edge.map((i) => places[i]))),
    { color: "accent", width: edges.length > 30 ? 1 : 2 },
  );
  pairs.forEach(([u], i) => drawNode(plot, places[i], label(u), end > 4 ? 8 : 10));
  return edges.length;
}

/**
 * @param {Plot} plot
 * @param {number[]} counts
 * @param {number} decay
 * @param {number} length
 */
function drawTerms(plot, counts, decay, length) {
  const terms = counts.map((walks, n) => [n, walks * decay ** n]);
  plot.set({ y: [0, 1.25 * Math.max(1, ...terms.map(([, term]) => term))] });
  plot.bars(terms, { size: 0.6 });
  plot.bars([terms[length]], { size: 0.6, color: "gold", fill: 1 });
  const size = plot.box.width < 400 ? 10 : 13;
  terms.forEach((top, n) => plot.text(top, format(counts[n], 2), { dy: -9, size }));
}

export default widget("Walks in two graphs", (ui) => {
  const square = { equal: true, maxHeight: 230 };
  const bare = { ...square, x: [-1, 1], y: [-1, 1], axes: false };
  const editors = [
    ["first", "G", ROWS],
    ["second", "H", COLUMNS],
  ].map(([key, title, names]) => {
    const plot = new Plot(ui, { ...bare, title, label: `The graph ${title}` });
    plot.node.classList.add("svm-sheet");
    return editableGraph(plot, key, { names, tool: () => ui.state.tool });
  });
  const lattice = new Plot(ui, { ...square, title: "G × H", label: "The product graph" });
  lattice.panel.classList.add("svm-product");
  const chart = new Plot(ui, {
    title: "The terms of the geometric kernel, each under its number of common walks",
    label: "Bars of the number of common walks times the decay to the power n, against n",
    x: [-0.5, LONGEST + 0.5],
    xticks: range(LONGEST + 1),
    xlabel: "length n",
    ylabel: "λⁿ × walks",
    maxHeight: 190,
  });
  chart.panel.classList.add("svm-whole-row");

  select(ui, "tool", { label: "Tap nodes to", options: TOOLS });
  slider(ui, "length", { label: "Length n", min: 0, max: LONGEST, step: 1 });
  slider(ui, "decay", { label: "Decay λ", min: 0.025, max: 1, step: 0.025 });
  toggle(ui, "use_labels", { label: "Match labels" });
  button(ui, "Reset", () => ui.reset());

  const analyse = memo((/** @type {Parameters<typeof product>} */ ...graphs) => {
    const graph = product(...graphs);
    return { graph, counts: walkCounts(graph.A, LONGEST), limit: decayLimit(graph.A) };
  });

  return () => {
    const { first, second, length, decay, use_labels: labelled } = ui.state;
    const { graph, counts, limit } = analyse(first, second, labelled);
    for (const draw of editors) draw(labelled);
    const label = (/** @type {number} */ u) => (labelled ? first.nodes[u][2] : "");
    const edges = drawProduct(lattice, graph, label, [first.nodes.length, second.nodes.length]);
    drawTerms(chart, counts, decay, length);

    const total = geometricSum(graph.A, decay);
    ui.stats({
      "Common walks of length n": String(counts[length]),
      "Geometric kernel": total,
      "Limit of λ": limit,
    });
    const size = `G × H has ${count(graph.pairs.length, "node")} and ${count(edges, "edge")}.`;
    const warning = total === Infinity;
    const series = warning ? ` The series diverges: λ must be below ${format(limit)}.` : "";
    ui.say(`${size}${series} Tap an empty place in G or H to add a node, up to ${MAX_NODES}.`, {
      warning,
    });
  };
});
