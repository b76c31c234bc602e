/** Keeps the first answers to a quiz, through the model that core/host.js leaves on the page. */
import { isRight } from "../../../widgets/js/quiz/marking.js";

/** @typedef {import("../../../widgets/js/quiz/marking.js").Card} Card */

/**
 * @param {Card} card
 * @param {unknown} answer
 */
function canBe({ kind, options }, answer) {
  const isOption = (/** @type {any} */ index) => Number.isInteger(index) && index in options;
  if (kind === "several") return Array.isArray(answer) && answer.every(isOption);
  return kind === "one" ? isOption(answer) : Number.isFinite(answer);
}

/**
 * @param {HTMLElement} box
 * @param {import("./store.js").Store} store
 */
export function startQuiz(box, store) {
  /** @type {import("../../../widgets/js/core/widget.js").Model | undefined} */
  const model = /** @type {any} */ (box.querySelector(".svm-host"))?.model;
  if (!model) return;
  /** @type {import("./store.js").Item[]} */
  const items = JSON.parse(box.dataset.saved ?? "");
  /** @type {Card[]} */
  const cards = model.get("cards");
  const saved = (/** @type {number} */ q) => {
    const found = store.read(items[q]);
    return found?.isCurrent && canBe(cards[q], found.answer) ? found.answer : null;
  };
  /** @type {unknown[]} */
  let known = [];
  const restore = () => model.set("answers", (known = cards.map((_, q) => saved(q))));
  store.watch(restore);

  model.on("change", () => {
    const answers = model.get("answers");
    if (answers === known) return;
    cards.forEach((card, q) => {
      if (answers[q] === known[q]) return;
      if (answers[q] === null) store.remove(items[q]);
      else if (saved(q) === null) store.write(items[q], answers[q], isRight(card, answers[q]));
    });
    restore();
  });
}
