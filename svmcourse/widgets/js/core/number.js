/** Reading a number as a student types it. */

const DECIMAL = /^[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?$/i;
/** The comma of 1,250 marks decimals in France and thousands in Britain. */
const EITHER = /^[+-]?[1-9]\d{0,2},\d{3}$/;

/**
 * Reads a decimal, with a point or a comma and any exponent, or a fraction of two.
 * @param {string} text
 * @returns {{value?: number, readings?: string[]}} the value; or if the text is ambiguous, two ways
 *   of writing it that are not; or if it is no finite number, neither
 */
export function readNumber(text) {
  const parts = text
    .replace(/[−–‐‑]/g, "-")
    .split(/[/⁄÷]/)
    .map((part) => part.trim().replace(/^([+-])\s+/, "$1"));
  if (parts.length > 2 || !parts.every((part) => DECIMAL.test(part))) return {};
  if (parts.some((part) => EITHER.test(part))) {
    const spelt = (/** @type {string} */ mark) =>
      parts.map((part) => (EITHER.test(part) ? part.replace(",", mark) : part)).join("/");
    return { readings: [spelt("."), spelt("")] };
  }
  const [top, bottom = 1] = parts.map((part) => Number(part.replace(",", ".")));
  return [top, bottom, top / bottom].every(Number.isFinite) ? { value: top / bottom } : {};
}
