/** Compares an answer with what Python has listed, by the rule at the head of exercises/answers.py. */
import { filled } from "../../../widgets/js/core/format.js";
import { faultOf, readNumber } from "../../../widgets/js/core/number.js";

/**
 * @typedef {number | string | (number | string)[]} Value a set is a list
 * @typedef {[value: Value | boolean, tolerance: number]} Target an infinite number is a string
 * @typedef {{targets: Target[], message: string}} Mistake
 * @typedef {{kind: string, right: Target[], wrong: string, slips: Mistake[], near: Mistake | null,
 *   miscounts: Record<string, string> | null}} Part
 * @typedef {{parts: Part[], mistakes: Mistake[], remark: string, advice: string, and: string}} Answer
 * @typedef {{status: "correct" | "wrong" | "unanswered", message: string, field?: number}} Verdict
 *   `field` is the first that is empty or cannot be read
 */

const MOST_FINDINGS = 3;

/** @param {unknown} word */
const folded = (word) => String(word).normalize().trim().toUpperCase().toLowerCase();

/**
 * @param {string} text
 * @param {Part} part
 * @param {string} and a pattern for the word that may join letters
 * @param {Record<string, string>} words
 * @returns {{value: Value, fault?: string}}
 */
function read(text, { kind, right }, and, words) {
  if (kind === "word") return { value: text };
  if (kind === "boolean") return { value: Number(text === "true") };
  if (kind === "letters") {
    const joins = new RegExp(`(?<=\\P{L})${and}(?=\\P{L})|[^\\p{L}\\p{N}]`, "gu");
    const letters = folded(text).replace(joins, "");
    return { value: [...new Set(letters)], fault: /\p{N}/u.test(letters) ? words.noLetters : "" };
  }
  const isSet = kind === "set";
  const items = isSet ? text.replace(/^\s*\{|\}\s*$/g, "").split(",") : [text];
  const filledIn = items.filter((item) => item.trim());
  if (isSet && typeof [right[0][0]].flat()[0] === "string")
    return { value: [...new Set(filledIn.map(folded))] };
  const readings = filledIn.map(readNumber);
  const numbers = readings.map(({ value = NaN }) => value);
  const fault = readings.map((reading) => faultOf(reading, words)).find(Boolean);
  return { value: isSet ? [...new Set(numbers)] : numbers[0], fault };
}

/**
 * @param {(number | string)[]} given
 * @param {Target} target
 */
function miscounted(given, [value]) {
  const wanted = [value].flat().map(folded);
  const shared = given.filter((item) => wanted.includes(folded(item))).length;
  return { extra: given.length - shared, lacking: wanted.length - shared };
}

/**
 * @param {Value[]} values
 * @param {Target[]} targets
 */
const fit = (values, targets) =>
  values.every((given, i) => {
    const [value, tolerance] = targets[i];
    if (Array.isArray(given)) return !Object.values(miscounted(given, targets[i])).some(Boolean);
    if (typeof given === "string") return folded(given) === folded(value);
    return given === Number(value) || Math.abs(given - Number(value)) <= tolerance;
  });

/**
 * What is said of a wrong part, and whether that names a cause.
 * @param {Part} part
 * @param {Value[]} values
 * @returns {[string, boolean]}
 */
function finding({ right, wrong, slips, near, miscounts }, values) {
  if (miscounts) {
    const counts = miscounted([values[0]].flat(), right[0]);
    const form = !counts.extra ? "lacking" : counts.lacking ? "both" : "extra";
    return [filled(miscounts[form], counts), false];
  }
  const fitting = slips.filter(({ targets }) => fit(values, targets));
  if (fitting.length === 1) return [fitting[0].message, true];
  return !fitting.length && near && fit(values, near.targets) ? [near.message, true] : [wrong, false];
}

/**
 * @param {Answer} answer
 * @param {string[]} typed the text of each field
 * @param {Record<string, string>} words
 * @returns {Verdict}
 */
export function verdict(answer, typed, words) {
  const empty = typed.findIndex((text) => !text.trim());
  if (empty >= 0) return { status: "unanswered", message: words.empty, field: empty };
  const owners = answer.parts.flatMap((part) => part.right.map(() => part));
  const entries = typed.map((text, i) => read(text, owners[i], answer.and, words));
  const field = entries.findIndex(({ fault }) => fault);
  if (field >= 0) return { status: "unanswered", message: entries[field].fault ?? "", field };

  const values = entries.map(({ value }) => value);
  const findings = answer.parts.flatMap((part) => {
    const own = values.filter((_, i) => owners[i] === part);
    return fit(own, part.right) ? [] : [finding(part, own)];
  });
  if (!findings.length) return { status: "correct", message: answer.remark };
  const listed = answer.mistakes.filter(({ targets }) => fit(values, targets));
  const [named, rival] = new Set(listed.map(({ message }) => message));
  if (named && rival === undefined) return { status: "wrong", message: named };
  const sentences = findings.slice(0, MOST_FINDINGS).map(([sentence]) => sentence);
  if (findings.some(([, hasCause]) => !hasCause)) sentences.push(answer.advice);
  return { status: "wrong", message: sentences.join(" ").trim() };
}
