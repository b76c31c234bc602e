/** Controls, each bound to one key of the widget's state. */
import { html, setText } from "./dom.js";
import { format } from "./format.js";

/** @typedef {import("./widget.js").UI} UI */
/**
 * @typedef {object} Common
 * @property {string} label
 * @property {() => boolean} [when] the control is shown only while this holds
 * @property {() => unknown} [value] what it shows, if not the state's own value
 * @property {() => void} [onChange] runs after the reader has changed the value
 */

/**
 * @param {UI} ui
 * @param {string} key
 * @param {Common} options
 * @param {{row: HTMLElement, read: () => unknown, show: (value: any) => void}} control
 */
function bind(ui, key, { when, value, onChange }, { row, read, show }, parent = ui.controls) {
  row.addEventListener("input", () => {
    ui.state[key] = read();
    onChange?.();
  });
  ui.after.push(() => {
    row.hidden = when ? !when() : false;
    show(value ? value() : ui.state[key]);
  });
  parent.append(row);
  return row;
}

/**
 * @param {string} label
 * @param {HTMLElement[]} parts
 */
function labelled(label, ...parts) {
  return html("label", { class: "svm-control" }, html("span", {}, label), ...parts);
}

/**
 * A slider. With `log`, `step` is in decades (0.1 by default) and values have two digits;
 * `whole` rounds them, and `infinity` adds a last stop at ∞. The stop nearest to the opening value
 * gives that value, so that the reader can return to it.
 * @param {UI} ui
 * @param {string} key
 * @param {Common & {min: number, max: number, step?: number, log?: boolean, whole?: boolean,
 *   infinity?: boolean, display?: (value: number) => string}} options
 */
export function slider(ui, key, options) {
  const { label, min, max, log, whole, infinity = false, display = format } = options;
  const warp = log ? Math.log10 : Number;
  const span = warp(max) - warp(min);
  const stops = Math.round(span / (options.step ?? (log ? 0.1 : span / 100)));
  const last = stops + Number(infinity);
  const stopOf = (/** @type {number} */ value) =>
    value === Infinity ? last : Math.round((stops * (warp(value) - warp(min))) / span);
  const opening = ui.state[key];
  const input = html("input", { type: "range", min: 0, max: last, "aria-label": label });
  const shown = html("b", { "aria-hidden": "true" });
  return bind(ui, key, options, {
    row: labelled(label, shown, input),
    read() {
      const stop = input.valueAsNumber;
      if (stop >= stops) return stop > stops ? Infinity : max;
      if (stop === 0) return min;
      if (stop === stopOf(opening)) return opening;
      const t = warp(min) + (span * stop) / stops;
      const value = Number(log ? (10 ** t).toPrecision(2) : t.toFixed(10));
      return whole ? Math.round(value) : value;
    },
    show(value) {
      input.value = String(stopOf(value));
      input.style.setProperty("--filled", `${(100 * input.valueAsNumber) / last}%`);
      input.setAttribute("aria-valuetext", display(value));
      setText(shown, display(value));
    },
  });
}

/**
 * A menu; `options` maps each value to its text, or to something with a name. `other` is the text
 * for any further value, which the reader cannot choose.
 * @param {UI} ui
 * @param {string} key
 * @param {Common & {options: Record<string, string | {name: string}>, other?: string}} options
 */
export function select(ui, key, options) {
  const menu = html("select", { "aria-label": options.label });
  if (options.other) {
    menu.append(html("option", { value: "", disabled: "", hidden: "" }, options.other));
  }
  for (const [value, entry] of Object.entries(options.options)) {
    menu.append(html("option", { value }, typeof entry === "string" ? entry : entry.name));
  }
  return bind(ui, key, options, {
    row: labelled(options.label, menu),
    read: () => menu.value,
    show: (value) => (menu.value = Object.hasOwn(options.options, value) ? value : ""),
  });
}

/**
 * @param {UI} ui
 * @param {string} key
 * @param {Common} options
 */
export function toggle(ui, key, options) {
  const box = html("input", { type: "checkbox" });
  const row = html("label", { class: "svm-toggle" }, box, options.label);
  const show = (/** @type {boolean} */ value) => (box.checked = value);
  return bind(ui, key, options, { row, read: () => box.checked, show }, ui.actions);
}

/**
 * A line of text. Text that `accept` refuses stays in the field, whole, and out of the state.
 * @param {UI} ui
 * @param {string} key
 * @param {Common & {accept?: (text: string) => boolean}} options
 * @returns {() => string} the text in the field, accepted or not
 */
export function textField(ui, key, { accept = () => true, ...options }) {
  const input = html("input", {
    type: "text",
    spellcheck: "false",
    autocomplete: "off",
    autocapitalize: "off",
  });
  /** The state's text when the field was last in step with it. @type {string | undefined} */
  let known;
  ui.resets.push(() => (known = undefined));
  ui.before.push(() => {
    if (known !== ui.state[key]) input.value = known = ui.state[key];
  });
  bind(ui, key, options, {
    row: labelled(options.label, input),
    read() {
      ui.redraw();
      return (known = accept(input.value) ? input.value : ui.state[key]);
    },
    show: () => input.setAttribute("aria-invalid", String(!accept(input.value))),
  });
  return () => input.value;
}

/**
 * A button; the widget is redrawn after `action`.
 * @param {UI} ui
 * @param {string} label
 * @param {() => void} action
 * @param {{enabled?: () => boolean, parent?: HTMLElement}} options
 */
export function button(ui, label, action, { enabled = () => true, parent = ui.actions } = {}) {
  const node = html("button", { type: "button" }, label);
  node.addEventListener("click", () => {
    if (enabled()) action();
    ui.redraw();
  });
  // Not `disabled`, which would drop the focus and hand the next key to the page.
  ui.after.push(() => node.setAttribute("aria-disabled", String(!enabled())));
  parent.append(node);
  return node;
}
