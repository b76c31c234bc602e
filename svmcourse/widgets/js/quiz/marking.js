/** Which options an answer stands for, and whether it is right. */

/**
 * A question as _quiz.py sends it. `prompt`, `html` and `why` are HTML that it has escaped.
 * @typedef {{kind: "one" | "several" | "numeric", prompt: string, hint: string, options: Option[]}} Card
 * @typedef {{text: string, html: string, why: string, correct: boolean, range?: number[]}} Option
 * @typedef {number | number[]} Answer an option's index, a list of them, or the number typed
 */

/**
 * @param {Card} card
 * @param {Answer} answer
 * @returns {Option[]}
 */
export function chosenOptions({ kind, options }, answer) {
  if (kind !== "numeric") return options.filter((_, i) => [answer].flat().includes(i));
  const value = Number(answer);
  const distance = (/** @type {Option} */ { range = [] }) =>
    Math.abs(value - (range[0] + range[1]) / 2);
  return options
    .filter(({ range = [] }) => range[0] <= value && value <= range[1])
    .sort((a, b) => Number(b.correct) - Number(a.correct) || distance(a) - distance(b))
    .slice(0, 1);
}

/**
 * @param {Card} card
 * @param {Answer} answer
 */
export function isRight(card, answer) {
  const chosen = chosenOptions(card, answer);
  return card.options.every((option) => option.correct === chosen.includes(option));
}
