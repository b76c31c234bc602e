/** A panel with axes and a legend, which follows the width that it is given. */
import { html, setAttributes, setText, svg } from "../core/dom.js";
import { format } from "../core/format.js";
import { Layer } from "./layer.js";
import { scale } from "./scale.js";

/**
 * @typedef {number[] | [number, string][]} Ticks values, or pairs of a value and its text
 * @typedef {object} FrameOptions
 * @property {string} label what the picture shows, for screen readers
 * @property {string} [title] shown above it
 * @property {number[]} [x] the range across
 * @property {number[]} [y] the range upwards
 * @property {string} [xlabel]
 * @property {string} [ylabel]
 * @property {boolean} [xlog]
 * @property {Ticks} [xticks]
 * @property {Ticks} [yticks]
 * @property {boolean} [equal] one scale on both axes, which sets the height
 * @property {number} [aspect] otherwise, width over height; 1.5 by default
 * @property {number} [maxHeight] in pixels
 * @property {boolean} [axes] false for a bare canvas
 * @property {boolean} [grid] false for no grid lines and no border
 * @property {number} [grow] this panel's share of its row
 * @property {HTMLElement} [parent] a panel to stack it in, rather than the stage
 */

export class Frame {
  /** The marks, clipped to the ranges; add to it in pixels for what Plot lacks. */
  layer = new Layer();
  /** Drawn over the marks: handles and the selection. */
  overlay = new Layer();
  /** The data area, in pixels. */
  box = { left: 0, top: 0, width: 1, height: 1 };
  xScale = scale([0, 1], [0, 1]);
  yScale = scale([0, 1], [0, 1]);
  #axes = new Layer();
  #clip = svg("svg", {}, this.layer.node);
  #svg = svg("svg", { "aria-hidden": "true" }, this.#axes.node, this.#clip, this.overlay.node);
  #canvas = html("canvas", { "aria-hidden": "true", hidden: "" });
  #legend = html("div", { class: "svm-legend" });
  /** @type {Map<string, import("../core/dom.js").Attributes>} */
  #entries = new Map();
  #shownEntries = "";
  #rastered = false;
  #available = 0;
  /** The stylesheet's limit on the height of a plot whose scales are free. */
  #chartHeight = Infinity;
  #size = [1, 1];

  /**
   * @param {import("../core/widget.js").UI} ui
   * @param {FrameOptions} options
   */
  constructor(ui, options) {
    this.ui = ui;
    this.options = { x: [0, 1], y: [0, 1], aspect: 1.5, maxHeight: 440, axes: true, ...options };
    this.node = html("div", { class: "svm-plot", role: "img" }, this.#canvas, this.#svg);
    this.panel = ui.panel(options);
    this.panel.append(this.node, this.#legend);
    const style = getComputedStyle(this.panel);
    const observer = new ResizeObserver(([{ contentRect }]) => {
      const width = Math.floor(contentRect.width);
      const height = Number(style.getPropertyValue("--chart-height")) || Infinity;
      if (width === 0 || (width === this.#available && height === this.#chartHeight)) return;
      [this.#available, this.#chartHeight] = [width, height];
      ui.redraw();
    });
    observer.observe(this.panel);
    ui.cleanup.push(() => observer.disconnect());
    ui.before.push(() => this.set({}));
    ui.after.push(() => this.#finish());
  }

  /**
   * Changes ranges, labels or any other option; call it before drawing the marks.
   * @param {Partial<FrameOptions>} changes
   */
  set(changes) {
    const o = Object.assign(this.options, changes);
    // A hidden slide has no width; the picture is then drawn at a guess, and scales until shown.
    this.#available ||= this.node.clientWidth || 480;
    const left = !o.axes
      ? 1
      : (o.ylabel ? 18 : 0) + (o.equal ? 28 : o.yticks?.length === 0 ? 6 : 40);
    const bottom = !o.axes ? 1 : (o.xlabel ? 17 : 0) + (o.xticks?.length === 0 ? 4 : 21);
    const [top, right] = o.axes ? [7, 10] : [1, 1];
    const aspect = o.equal ? Math.abs((o.x[1] - o.x[0]) / (o.y[1] - o.y[0])) : o.aspect;
    const room = Math.max(40, this.#available - left - right);
    const tallest = o.equal ? o.maxHeight : Math.min(o.maxHeight, this.#chartHeight);
    const height = Math.min(room / aspect, tallest - top - bottom);
    const width = o.equal ? height * aspect : room;
    this.box = { left, top, width, height };
    this.#size = [left + width + right, top + height + bottom];
    this.xScale = scale(o.x, [left, left + width], o.xlog);
    this.yScale = scale(o.y, [top + height, top]);
  }

  /** The pixel of a data point. @param {number[]} point */
  pixel(point) {
    return [this.xScale.pixel(point[0]), this.yScale.pixel(point[1])];
  }

  /** The data point at a pixel. @param {number[]} pixel */
  value(pixel) {
    return [this.xScale.value(pixel[0]), this.yScale.value(pixel[1])];
  }

  /** The pixel under a pointer, however a slide has been scaled. @param {MouseEvent | Touch} event */
  pointer({ clientX, clientY }) {
    const { left, top, width } = this.node.getBoundingClientRect();
    return [clientX - left, clientY - top].map((offset) => (offset * this.#size[0]) / width);
  }

  /**
   * Adds an entry to the legend, whose sample is a path in a box of 22 × 16 pixels.
   * @param {string | undefined} label
   * @param {import("../core/dom.js").Attributes} sample
   */
  legend(label, sample) {
    if (label) this.#entries.set(label, sample);
  }

  /**
   * Stretches an image over the data area, under the marks.
   * @param {ImageData} image
   */
  raster(image, { smooth = true } = {}) {
    const canvas = this.#canvas;
    if (canvas.width !== image.width) canvas.width = image.width;
    if (canvas.height !== image.height) canvas.height = image.height;
    canvas.getContext("2d")?.putImageData(image, 0, 0);
    const [{ left, top, width, height }, [w, h]] = [this.box, this.#size];
    canvas.style.cssText = `left: ${(100 * left) / w}%; top: ${(100 * top) / h}%;
      width: ${(100 * width) / w}%; height: ${(100 * height) / h}%;
      image-rendering: ${smooth ? "auto" : "pixelated"}`;
    this.#rastered = true;
  }

  #drawAxes() {
    const [o, { left, top, width, height }, layer] = [this.options, this.box, this.#axes];
    const named = (/** @type {Ticks} */ ticks) =>
      ticks.map((tick) =>
        Array.isArray(tick) ? { at: tick[0], text: tick[1] } : { at: tick, text: format(tick, 6) },
      );
    let lines = "";
    for (const { at, text } of named(o.xticks ?? this.xScale.ticks(o.equal ? 42 : 52))) {
      const x = this.xScale.pixel(at);
      lines += `M${x},${top}v${height}`;
      layer.add(
        "text",
        { class: "svm-tick", x, y: top + height + 16, "text-anchor": "middle" },
        text,
      );
    }
    for (const { at, text } of named(o.yticks ?? this.yScale.ticks(o.equal ? 42 : 30))) {
      const y = this.yScale.pixel(at);
      lines += `M${left},${y}h${width}`;
      layer.add("text", { class: "svm-tick", x: left - 6, y: y + 4, "text-anchor": "end" }, text);
    }
    if (o.grid !== false) {
      layer.add("path", { class: "svm-grid", d: lines });
      layer.add("rect", { class: "svm-border", x: left, y: top, width, height });
    }
    const title = { class: "svm-axis-title", "text-anchor": "middle" };
    if (o.xlabel)
      layer.add("text", { ...title, x: left + width / 2, y: top + height + 33 }, o.xlabel);
    const transform = `translate(12,${top + height / 2}) rotate(-90)`;
    if (o.ylabel) layer.add("text", { ...title, transform }, o.ylabel);
  }

  #finish() {
    const { left, top, width, height } = this.box;
    if (this.options.axes) this.#drawAxes();
    for (const layer of [this.#axes, this.layer, this.overlay]) layer.finish();
    setAttributes(this.node, {
      "aria-label": this.options.label,
      style: `max-width: ${this.#size[0]}px`,
    });
    setAttributes(this.#svg, { viewBox: `0 0 ${this.#size.join(" ")}` });
    setAttributes(this.#clip, {
      x: left,
      y: top,
      width,
      height,
      viewBox: `${left} ${top} ${width} ${height}`,
    });
    const title = this.panel.querySelector(".svm-title");
    if (title) setText(title, this.options.title ?? "");
    this.#canvas.hidden = !this.#rastered;
    this.#rastered = false;

    const entries = [...this.#entries];
    this.#entries.clear();
    if (JSON.stringify(entries) === this.#shownEntries) return;
    this.#shownEntries = JSON.stringify(entries);
    const icon = { viewBox: "0 0 22 16", "aria-hidden": "true" };
    this.#legend.replaceChildren(
      ...entries.map(([label, path]) =>
        html("span", {}, svg("svg", icon, svg("path", path)), label),
      ),
    );
  }
}
