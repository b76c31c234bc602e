/** Moving things in a plot by mouse, touch and keyboard. */
import { html, setAttributes, setText } from "../core/dom.js";
import { format } from "../core/format.js";
import { clamp, roundTo } from "../math/arrays.js";
import { marker } from "./style.js";

/** @typedef {import("../math/arrays.js").Point} Point */
/** @typedef {import("./plot.js").Plot} Plot */
/**
 * Something that can be moved.
 * @typedef {object} Grip
 * @property {string} name
 * @property {Point} at
 * @property {(to: Point) => void} move
 * @property {() => void} [tap] a press and release with no drag
 * @property {Record<string, () => void>} [keys] further keys, in lower case
 */

/** @type {Record<string, number[]>} */
export const ARROWS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/**
 * Makes a plot one stop for the Tab key, and shows `keys` while it has the keyboard's focus.
 * @param {Plot} plot
 * @param {string} keys
 */
export function focusable(plot, keys) {
  setAttributes(plot.node, {
    tabindex: 0,
    role: "application",
    "aria-description": keys,
    "data-keys": keys,
  });
}

class Dragger {
  /** Each lists its grips as they now stand. @type {(() => Grip[])[]} */
  sources = [];
  /** What a tap on empty space does. @type {((at: Point) => void) | undefined} */
  tapEmpty;
  selected = 0;
  /** @type {{id: number, index: number, from: number[], offset: number[], moved: boolean} | undefined} */
  #press;
  /** Whether the last press in the widget was a finger on a grip, which gives the plot no focus. */
  #touched = false;
  #voice = html("div", { class: "svm-unseen", "aria-live": "polite" });

  /** @param {Plot} plot */
  constructor(plot) {
    this.plot = plot;
    const { node, ui } = plot;
    focusable(plot, "Arrows move (Shift: further) · N, P: next, previous");
    plot.panel.append(this.#voice);
    node.addEventListener("pointerdown", (event) => this.#down(event));
    node.addEventListener("pointermove", (event) => this.#move(event));
    node.addEventListener("pointerup", (event) => this.#up(event));
    node.addEventListener("pointercancel", () => this.#release());
    node.addEventListener("keydown", (event) => this.#key(event));
    const letGo = () => {
      if (this.#touched) ui.redraw();
      this.#touched = false;
    };
    ui.root.addEventListener("pointerdown", letGo, { capture: true });
    ui.resets.push(letGo);
    for (const type of ["focus", "blur"]) node.addEventListener(type, () => ui.redraw());
    // A finger on a grip drags it; anywhere else it scrolls the page.
    const hold = (/** @type {TouchEvent} */ event) => {
      if (this.#press && this.#press.index >= 0) event.preventDefault();
    };
    node.addEventListener("touchstart", hold, { passive: false });
    ui.before.push(() => this.#markSelection());
  }

  get grips() {
    return this.sources.flatMap((source) => source());
  }

  /** The index of the grip that the reader has in hand, or −1. */
  get inHand() {
    return this.#touched || this.plot.node.matches(":focus") ? this.selected : -1;
  }

  #markSelection() {
    if (!this.plot.node.matches(":focus")) return;
    const { grips } = this;
    this.selected = clamp(this.selected, 0, Math.max(0, grips.length - 1));
    const grip = grips[this.selected];
    if (!grip) return;
    const d = marker("circle", this.plot.pixel(grip.at), 14);
    this.plot.overlay.add("path", { class: "svm-selection", d });
    if (!this.#press)
      setText(this.#voice, `${grip.name} at ${format(grip.at[0])}, ${format(grip.at[1])}`);
  }

  /** The index of the grip within reach of a pointer, or −1. @param {PointerEvent} event */
  #nearest(event) {
    const [x, y] = this.plot.pointer(event);
    let [best, reach] = [-1, event.pointerType === "touch" ? 22 : 13];
    this.grips.forEach((grip, index) => {
      const [u, v] = this.plot.pixel(grip.at);
      const distance = Math.hypot(u - x, v - y);
      if (distance <= reach) [best, reach] = [index, distance];
    });
    return best;
  }

  /** The data point at a pixel, kept inside the plot, with no more digits than a pixel has. @param {number[]} pixel */
  place([x, y]) {
    const { left, top, width, height } = this.plot.box;
    const inside = [clamp(x, left + 3, left + width - 3), clamp(y, top + 3, top + height - 3)];
    const beside = this.plot.value([inside[0] + 1, inside[1] + 1]);
    return this.plot.value(inside).map((value, axis) => {
      const places = Math.ceil(-Math.log10(Math.abs(beside[axis] - value)));
      return Number(value.toFixed(clamp(places, 0, 100)));
    });
  }

  /** @param {PointerEvent} event */
  #down(event) {
    if (event.button !== 0 || !event.isPrimary) return;
    const [index, from] = [this.#nearest(event), this.plot.pointer(event)];
    const at = index < 0 ? from : this.plot.pixel(this.grips[index].at);
    const offset = [at[0] - from[0], at[1] - from[1]];
    this.#press = { id: event.pointerId, index, from, offset, moved: false };
    if (index >= 0) this.selected = index;
    this.#touched = index >= 0 && event.pointerType !== "mouse";
    this.plot.node.setPointerCapture(event.pointerId);
    this.plot.ui.root.setAttribute("aria-busy", "true");
    if (this.#touched) this.plot.ui.redraw();
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const press = this.#press;
    if (press?.id !== event.pointerId) {
      const idle = this.tapEmpty ? "crosshair" : "";
      this.plot.panel.style.setProperty("--cursor", this.#nearest(event) < 0 ? idle : "grab");
      return;
    }
    const [x, y] = this.plot.pointer(event);
    press.moved ||= Math.hypot(x - press.from[0], y - press.from[1]) > 4;
    if (press.moved)
      this.grips[press.index]?.move(this.place([x + press.offset[0], y + press.offset[1]]));
    if (press.moved) this.plot.ui.redraw();
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const press = this.#press;
    if (press?.id !== event.pointerId) return;
    this.#release();
    if (press.moved) return;
    const [{ left, top, width, height }, [x, y]] = [this.plot.box, press.from];
    if (press.index >= 0) this.grips[press.index]?.tap?.();
    else if (x >= left && x <= left + width && y >= top && y <= top + height) {
      this.tapEmpty?.(this.place(press.from));
    }
  }

  #release() {
    this.#press = undefined;
    this.plot.ui.root.removeAttribute("aria-busy");
    this.plot.ui.redraw();
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const { grips, plot } = this;
    const [grip, key, arrow] = [grips[this.selected], event.key.toLowerCase(), ARROWS[event.key]];
    const { left, top, width, height } = plot.box;
    const [x, y] = grip ? plot.pixel(grip.at) : [left + width / 2, top + height / 2];
    const stride = width / (event.shiftKey ? 16 : 80);
    if (grip && arrow) {
      const to = this.place([x + stride * arrow[0], y + stride * arrow[1]]);
      grip.move(to.map((value, axis) => (arrow[axis] ? value : grip.at[axis])));
    } else if (grip && (key === "n" || key === "p")) {
      this.selected = (this.selected + (key === "n" ? 1 : grips.length - 1)) % grips.length;
    } else if (grip?.keys?.[key]) grip.keys[key]();
    else if (key === "enter" && this.tapEmpty) this.tapEmpty(this.place([x + 16, y + 16]));
    else if (key === " " && grip?.tap) grip.tap();
    else return;
    event.preventDefault();
    plot.ui.redraw();
  }
}

/** @type {WeakMap<Plot, Dragger>} */
const draggers = new WeakMap();

/**
 * Lets the reader move whatever `grips` lists; the widget draws those things itself.
 * @param {Plot} plot
 * @param {() => Grip[]} grips
 */
export function draggable(plot, grips) {
  const dragger = draggers.get(plot) ?? new Dragger(plot);
  draggers.set(plot, dragger);
  dragger.sources.push(grips);
  return dragger;
}

/**
 * Green handles, drawn over everything else. Give the key of a list of (x, y) in the state, or
 * grips of your own for handles that are constrained.
 * @param {Plot} plot
 * @param {string | (() => Grip[])} source
 * @param {{snap?: number}} options the handles of a list land on multiples of `snap`
 */
export function handles(plot, source, { snap } = {}) {
  const { state } = plot.ui;
  const snapped = (/** @type {Point} */ to) => (snap ? to.map((v) => roundTo(v, snap)) : to);
  /** @type {() => Grip[]} */
  const grips =
    typeof source === "function"
      ? source
      : () =>
          /** @type {Point[]} */ (state[source]).map((at, i, all) => ({
            name: `Handle ${i + 1}`,
            at,
            move: (to) => (state[source] = all.map((old, j) => (j === i ? snapped(to) : old))),
          }));
  draggable(plot, grips);
  // Ahead of the plot's own last step, and after the widget has set its ranges.
  plot.ui.after.unshift(() => {
    const d = grips().map((grip) => marker("diamond", plot.pixel(grip.at), 7.5));
    plot.overlay.add("path", { class: "svm-handle", d: d.join("") });
  });
}
