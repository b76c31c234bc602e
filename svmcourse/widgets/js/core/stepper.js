/** Buttons and a slider that walk through the steps of an algorithm. */
import { button } from "./controls.js";
import { html, setText } from "./dom.js";

/**
 * Moves `state[key]` between 0 and `last()`. The widget computes the whole run and draws that step.
 * @param {import("./widget.js").UI} ui
 * @param {string} key
 * @param {{last: () => number, interval?: number}} options `interval` is in milliseconds
 * @returns {{step: () => number, rewind: () => void}} the present step, never beyond the last; and
 *   what stops playing and returns to step 0
 */
export function stepper(ui, key, { last, interval = 450 }) {
  let timer = 0;
  const current = () => Math.min(ui.state[key], last());
  const pause = () => {
    clearInterval(timer);
    timer = 0;
  };
  const go = (/** @type {number} */ step) => {
    pause();
    ui.state[key] = step;
  };
  const advance = () => {
    ui.state[key] = Math.min(current() + 1, last());
    if (current() === last()) pause();
    ui.redraw();
  };

  const input = html("input", { type: "range", min: 0, "aria-label": "Step" });
  const shown = html("b", { "aria-hidden": "true" });
  input.addEventListener("input", () => go(input.valueAsNumber));
  ui.controls.append(
    html("label", { class: "svm-control" }, html("span", {}, "Step"), shown, input),
  );
  button(ui, "Back", () => go(current() - 1), { enabled: () => current() > 0 });
  button(ui, "Step", () => go(current() + 1), { enabled: () => current() < last() });
  const play = button(ui, "Play", () => {
    if (timer) return pause();
    if (current() === last()) ui.state[key] = 0;
    timer = setInterval(advance, interval);
  });

  ui.resets.push(pause);
  ui.cleanup.push(pause);
  ui.after.push(() => {
    input.max = String(last());
    input.value = String(current());
    input.style.setProperty("--filled", `${(100 * current()) / (last() || 1)}%`);
    setText(shown, `${current()} of ${last()}`);
    setText(play, timer ? "Pause" : "Play");
  });
  return { step: current, rewind: () => go(0) };
}
