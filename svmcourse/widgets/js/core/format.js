/** Numbers as text. */

/** @param {number} n a whole number */
export function superscript(n) {
  return String(n).replace(/./g, (c) => (c === "-" ? "⁻" : "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(c)]));
}

/** @param {number} n a whole number, not negative */
export function subscript(n) {
  return String(n).replace(/./g, (c) => "₀₁₂₃₄₅₆₇₈₉"[Number(c)]);
}

/**
 * A number to so many significant digits: 0.667, −12, 1.2×10⁻⁵, ∞; a dash for NaN.
 * @param {number} value
 */
export function format(value, digits = 3) {
  if (Number.isNaN(value)) return "–";
  const sign = value < 0 ? "−" : "";
  const size = Math.abs(value);
  if (size === Infinity) return `${sign}∞`;
  if (Number.isInteger(size) && size < 1e5) return sign + size;
  const rounded = Number(size.toPrecision(digits));
  if (rounded >= 1e-3 && rounded < 1e5) return sign + rounded;
  const [mantissa, exponent] = rounded.toExponential().split("e");
  return `${sign}${mantissa === "1" ? "" : `${mantissa}×`}10${superscript(Number(exponent))}`;
}

/**
 * A number to so many decimal places, never "−0.00".
 * @param {number} value
 */
export function fixed(value, places = 2) {
  if (!Number.isFinite(value)) return format(value);
  const size = Math.abs(value).toFixed(places);
  return value < 0 && Number(size) > 0 ? `−${size}` : size;
}

/** @param {number} fraction */
export function percent(fraction, places = 0) {
  return Number.isFinite(fraction) ? `${fixed(100 * fraction, places)}%` : "–";
}

/**
 * "1 point", "3 points".
 * @param {number} n
 * @param {string} noun
 */
export function count(n, noun, plural = `${noun}s`) {
  return `${n} ${n === 1 ? noun : plural}`;
}

/**
 * A sentence that Python has translated, with its {fields} filled in.
 * @param {string} sentence
 * @param {Record<string, string | number>} fields
 */
export const filled = (sentence, fields) =>
  sentence.replace(/\{(\w+)\}/g, (field, name) => String(fields[name] ?? field));
