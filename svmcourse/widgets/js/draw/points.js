/** A sample that the reader edits: add, drag, relabel, delete. */
import { button } from "../core/controls.js";
import { html } from "../core/dom.js";
import { count } from "../core/format.js";
import { roundTo } from "../math/arrays.js";
import { windowFor } from "../math/geometry.js";
import { draggable, focusable } from "./drag.js";

/** @typedef {import("../math/arrays.js").Point} Point */

/** The limit of the Python trait, too. */
export const MAX_POINTS = 400;

/**
 * Fills `state.points` with `draw()` if Python gave none, and again whenever one of `keys` changes
 * while the points stay as they were.
 * @param {import("../core/widget.js").UI} ui
 * @param {string[]} keys
 * @param {() => Point[]} draw
 */
export function sampledPoints(ui, keys, draw) {
  const { state } = ui;
  const now = () => ({ recipe: String(keys.map((key) => state[key])), points: state.points });
  if (state.points.length === 0) state.points = draw();
  let last = now();
  ui.before.unshift(() => {
    if (now().recipe !== last.recipe && state.points === last.points) ui.change({ points: draw() });
    last = now();
  });
}

/**
 * Makes the rows of `state.points` editable in a plot; the widget draws them, with `plot.samples`.
 * A plot with equal scales moves its window when Python gives it points that do not suit it.
 * @param {import("./plot.js").Plot} plot
 * @param {{labelled?: boolean, edit?: boolean, min?: number, max?: number, snap?: number}} options
 *   rows are (x₁, x₂, y), or pairs if not `labelled`;
 *   `edit: false` allows dragging only; `min` and `max` bound the number of points;
 *   dragged points land on multiples of `snap`
 * @returns {{inHand: () => number, frame: (view: import("../math/geometry.js").View) => void}}
 *   the index of the point that the reader has in hand, or −1; and what chooses the window for the
 *   present points
 */
export function editablePoints(plot, options = {}) {
  const { labelled = true, edit = true, min = 0, max = MAX_POINTS, snap } = options;
  const { ui } = plot;
  const { x, y, equal } = plot.options;
  const rows = () => /** @type {Point[]} */ (ui.state.points);
  let [tool, framed] = ["positive", ""];

  const snapped = (/** @type {number} */ value) =>
    snap && plot.options.x === x ? roundTo(value, snap) : value;
  /** @type {(i: number, ...replacement: Point[]) => void} */
  const splice = (i, ...replacement) => {
    ui.state.points = [...rows().slice(0, i), ...replacement, ...rows().slice(i + 1)];
    framed = String(rows());
  };
  /** @type {(point: Point, i: number) => import("./drag.js").Grip} */
  const grip = (point, i) => {
    const name = `Point ${i + 1}${labelled ? `, class ${point[2] > 0 ? "+1" : "−1"},` : ""}`;
    const move = (/** @type {Point} */ to) => splice(i, [...to.map(snapped), ...point.slice(2)]);
    if (!edit) return { name, at: point, move };
    const relabel = () => labelled && splice(i, [point[0], point[1], -point[2]]);
    const remove = () => rows().length > min && splice(i);
    const tap = { relabel, remove }[tool];
    return { name, at: point, move, tap, keys: { r: relabel, delete: remove, backspace: remove } };
  };
  const dragger = draggable(plot, () => rows().map(grip));
  const frame = (/** @type {import("../math/geometry.js").View} */ view) => {
    framed = String(rows());
    plot.set(view);
  };
  const editor = { inHand: () => dragger.inHand, frame };

  ui.before.unshift(() => {
    if (equal && framed !== String(rows())) frame(windowFor(rows(), x, y));
  });
  if (!edit) return editor;

  ui.resets.push(() => (tool = "positive"));
  dragger.tapEmpty = (at) => {
    if (tool === "relabel" || tool === "remove" || rows().length >= max) return;
    splice(rows().length, labelled ? [...at, tool === "positive" ? 1 : -1] : at);
    dragger.selected = dragger.grips.findIndex((added) => added.at === rows().at(-1));
  };
  const relabelKey = labelled ? " · R: relabel" : "";
  focusable(plot, `Arrows move · N, P: next, previous · Enter: add${relabelKey} · Delete`);

  const tools = labelled
    ? { positive: "Add +1", negative: "Add −1", relabel: "Relabel", remove: "Delete" }
    : { positive: "Add", remove: "Delete" };
  const parent = html("div", {
    class: "svm-tools",
    role: "group",
    "aria-label": "What a tap does",
  });
  for (const [name, label] of Object.entries(tools)) {
    const node = button(ui, label, () => (tool = name), { parent });
    if (labelled) node.dataset.tool = name;
    ui.after.push(() => node.setAttribute("aria-pressed", String(tool === name)));
  }
  const hint = html("span", {});
  ui.after.push(() => {
    const full = rows().length >= max && `${max} points at most`;
    const bare = tool === "remove" && rows().length === min && min > 0;
    const limit = bare ? `${count(min, "point")} at least` : full;
    hint.textContent = limit || "or drag a point";
    hint.classList.toggle("svm-limit", Boolean(limit));
  });
  plot.node.before(html("div", { class: "svm-toolbar" }, parent, hint));
  return editor;
}
