/** Questions, one at a time, with a reason for every option. */
import { button } from "./core/controls.js";
import { html, setText } from "./core/dom.js";
import { filled } from "./core/format.js";
import { widget } from "./core/widget.js";
import { memo } from "./math/arrays.js";
import { QuestionView } from "./quiz/card.js";
import { dealer } from "./quiz/dealer.js";
import { isRight } from "./quiz/marking.js";

/**
 * @typedef {import("./quiz/marking.js").Card} Card
 * @typedef {import("./quiz/marking.js").Answer} Answer
 */

const SLIDE_FONT_SIZES = [32, 30, 28, 26, 24, 22, 20, 18, 16, 14];

/**
 * On a slide, gives the question the largest type at which all that is open fits.
 * @param {HTMLElement} panel
 */
function fillSlide(panel) {
  if (!getComputedStyle(panel).getPropertyValue("--svm-on-slide")) return;
  for (const size of SLIDE_FONT_SIZES) {
    panel.style.fontSize = `${size}px`;
    const boxes = [panel, ...panel.querySelectorAll(".svm-current :has(> span > math)")];
    const narrow = boxes.every((box) => box.scrollWidth <= box.clientWidth + 1);
    if (narrow && panel.scrollHeight <= panel.clientHeight) return;
  }
}

export default widget("Quiz", (ui) => {
  const { state } = ui;
  const words = /** @type {Record<string, string>} */ (state.words);
  ui.root.classList.add("svm-quiz");
  ui.root.ariaLabel = words.quiz;
  const panel = ui.panel();
  const voice = ui.root.appendChild(html("div", { class: "svm-unseen", "aria-live": "polite" }));
  const cards = () => /** @type {Card[]} */ (state.cards);
  const first = (/** @type {number} */ q) =>
    /** @type {Answer | null} */ (state.answers[q] ?? null);
  const heading = (/** @type {number} */ q) => {
    const place = filled(words.heading, { number: q + 1, count: cards().length });
    return [place, state.questions[q]?.source].filter(Boolean).join(" · ");
  };
  let current = 0;

  /** @type {(all: Card[], questions: {picture?: string, alt?: string}[]) => QuestionView[]} */
  const build = memo((all, questions) => {
    current = 0;
    const built = all.map((card, q) => {
      const around = { ...questions[q], heading: heading(q), words };
      const view = new QuestionView(card, around, (answer) => {
        state.answers = all.map((_, n) => first(n) ?? (n === q ? answer : null));
        view.show(first(q));
        voice.replaceChildren(...view.spoken());
        ui.redraw();
      });
      return view;
    });
    panel.replaceChildren(...built.map(({ node }) => node));
    return built;
  });
  const views = () => build(cards(), state.questions);
  const turn = (/** @type {number} */ to) => {
    current = to;
    const copy = [...views()[to].prompt.childNodes].map((node) => node.cloneNode(true));
    voice.replaceChildren(`${heading(to)}. `, ...copy);
  };

  const previous = button(ui, words.previous, () => turn(current - 1), {
    enabled: () => current > 0,
  });
  const next = button(ui, words.next, () => turn(current + 1), {
    enabled: () => current + 1 < cards().length,
  });
  const explain = button(
    ui,
    words.explain,
    () => (views()[current].explained = !views()[current].explained),
    { enabled: () => first(current) !== null },
  );
  const restart = () => {
    for (const view of views()) view.clear();
    state.answers = cards().map(() => null);
    turn(0);
  };
  button(ui, words.restart, restart, { enabled: () => cards().some((_, q) => first(q) !== null) });
  if (state.pool.length) {
    const draw = dealer(state.pool, cards().length);
    button(ui, words.draw, () => {
      Object.assign(state, draw());
      turn(0);
    });
  }

  const watcher = new ResizeObserver(() => ui.redraw());
  watcher.observe(ui.root);
  ui.cleanup.push(() => watcher.disconnect());
  panel.addEventListener("load", () => ui.redraw(), true);
  ui.after.push(() => fillSlide(panel));

  return () => {
    views().forEach((view, q) => {
      view.node.classList.toggle("svm-current", q === current);
      view.show(first(q));
    });
    const numeric = cards()[current].kind === "numeric";
    previous.hidden = next.hidden = cards().length === 1;
    explain.ariaPressed = String(views()[current].explained);
    setText(explain, numeric ? words.explainNumber : words.explain);

    const marks = cards().flatMap((card, q) => {
      const answer = first(q);
      return answer === null ? [] : [isRight(card, answer)];
    });
    const [given, left] = [marks.length, cards().length - marks.length];
    const right = marks.filter(Boolean).length;
    if (given === 0) ui.say(numeric ? words.startNumber : words.start);
    else ui.say(filled(left ? words.scoreSoFar : words.score, { right, given, left }));
  };
});
