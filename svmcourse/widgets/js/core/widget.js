/** The frame of every widget: its state, its layout, its readouts and when it is redrawn. */
import { html, setText } from "./dom.js";
import { format } from "./format.js";

/**
 * The part of anywidget's model that is used here; host.js has a stand-in.
 * @typedef {object} Model
 * @property {(key: string) => any} get
 * @property {(key: string, value: unknown) => void} set
 * @property {() => void} save_changes
 * @property {(event: string, listener: () => void) => void} on
 * @property {(event: string, listener: () => void) => void} off
 * @property {string} [address] where there is no Jupyter, the address at which the page was opened
 */

/** JSON has no infinity; _traits.py reads and writes this in its place. */
const INFINITY = { infinite: true };

/**
 * Keeps keys from slide shows and page shortcuts. Escape hands the keyboard back.
 * @param {KeyboardEvent} event
 */
function keepKey(event) {
  if (event.key === "Tab" || event.ctrlKey || event.metaKey) return;
  event.stopPropagation();
  if (event.key === "Escape" && event.target instanceof HTMLElement) event.target.blur();
}

export class UI {
  /** Run before each drawing. @type {(() => void)[]} */
  before = [];
  /** Run after each drawing. @type {(() => void)[]} */
  after = [];
  /** Run on `reset`, for what is not in the state. @type {(() => void)[]} */
  resets = [];
  /** Run when the view is removed. @type {(() => void)[]} */
  cleanup = [];
  stage = html("div", { class: "svm-stage" });
  controls = html("div", { class: "svm-controls" });
  actions = html("div", { class: "svm-actions" });
  #stats = html("div", { class: "svm-stats" });
  #status = html("div", { class: "svm-status", role: "status", "aria-live": "polite" });
  /** @type {Map<string, unknown>} */
  #initial = new Map();
  #draw = () => {};
  #frame = 0;
  #drawing = true;
  #unsaved = false;
  #model;

  /**
   * @param {Model} model
   * @param {string} name
   */
  constructor(model, name) {
    this.#model = model;
    this.address = model.address;
    /**
     * The Python traits. Assigning to one redraws and tells Python; replace a list, never edit it.
     * @type {Record<string, any>}
     */
    this.state = new Proxy(
      {},
      {
        get: (_, key) => {
          const value = model.get(String(key));
          return value?.infinite === true ? Infinity : value;
        },
        set: (_, key, value) => {
          this.#set(String(key), value === Infinity ? INFINITY : value);
          return true;
        },
      },
    );
    const side = html("div", { class: "svm-side" }, this.controls, this.actions);
    const result = html("div", { class: "svm-result" }, this.#stats, this.#status);
    this.root = html(
      "div",
      {
        class: "svm-widget tex2jax_ignore mathjax_ignore",
        role: "group",
        "aria-label": name,
        "data-prevent-swipe": "",
        "data-lm-suppress-shortcuts": "true",
      },
      html("div", { class: "svm-layout" }, this.stage, side, result),
    );
    this.root.addEventListener("keydown", keepKey);
  }

  /**
   * @param {string} key
   * @param {unknown} value
   */
  #set(key, value) {
    if (!this.#drawing && !this.#initial.has(key)) this.#initial.set(key, this.#model.get(key));
    this.#unsaved = true;
    this.#model.set(key, value);
  }

  /**
   * Changes the state as the reader would, so that `reset` undoes it even during set-up.
   * @param {Record<string, unknown>} values
   */
  change(values) {
    for (const key in values)
      if (!this.#initial.has(key)) this.#initial.set(key, this.#model.get(key));
    Object.assign(this.state, values);
  }

  /** Undoes every change that the reader has made to the state. */
  reset() {
    for (const [key, value] of this.#initial) this.#set(key, value);
    for (const step of this.resets) step();
    this.redraw();
  }

  /** Asks for one drawing at the next frame. */
  redraw() {
    this.#frame ||= requestAnimationFrame(() => this.#paint());
  }

  #paint() {
    this.#frame = 0;
    this.#drawing = true;
    try {
      for (const step of [...this.before, this.#draw, ...this.after]) step();
      this.root.setAttribute("data-ready", "");
    } catch (error) {
      this.say(`This figure could not be drawn: ${error}`, { warning: true });
      throw error;
    } finally {
      this.#drawing = false;
      if (this.#unsaved) this.#model.save_changes();
      this.#unsaved = false;
    }
  }

  /**
   * Draws now, and after every change of state but those that the drawing makes itself.
   * @param {() => void} draw
   */
  start(draw) {
    const changed = () => this.#drawing || this.redraw();
    this.#draw = draw;
    this.#model.on("change", changed);
    this.cleanup.push(() => {
      this.#model.off("change", changed);
      cancelAnimationFrame(this.#frame);
    });
    this.#paint();
  }

  /**
   * Adds a panel to the stage. Panels share a row in proportion to `grow`, and stack on a phone.
   * @param {{title?: string, grow?: number, parent?: HTMLElement}} options
   */
  panel({ title, grow = 1, parent = this.stage } = {}) {
    const panel = html("div", { class: "svm-panel", style: `--grow: ${grow}` });
    if (title) panel.append(html("div", { class: "svm-title" }, title));
    parent.append(panel);
    return panel;
  }

  /**
   * Shows named numbers.
   * @param {Record<string, number | string>} values
   */
  stats(values) {
    this.#stats.replaceChildren(
      ...Object.entries(values).map(([name, value]) => {
        const shown = typeof value === "number" ? format(value) : value;
        return html("div", {}, html("span", {}, name), " ", html("b", {}, shown));
      }),
    );
  }

  /**
   * States the result in a sentence, which screen readers announce.
   * @param {string} text
   * @param {{warning?: boolean, converged?: boolean}} options an unfinished solve is a warning
   */
  say(text, { converged = true, warning = !converged } = {}) {
    setText(this.#status, converged ? text : `${text} The solver stopped short of the optimum.`);
    this.#status.classList.toggle("svm-warning", warning);
  }
}

/**
 * Makes the default export of a widget's module.
 * @param {string} name the accessible name
 * @param {(ui: UI) => () => void} setup builds panels and controls, and returns what draws
 */
export function widget(name, setup) {
  return {
    /** @param {{model: Model, el: HTMLElement}} view */
    render({ model, el }) {
      const ui = new UI(model, name);
      el.append(ui.root);
      ui.start(setup(ui));
      return () => ui.cleanup.forEach((step) => step());
    },
  };
}
