/** Reading a number as a student types it: a decimal, or a short formula. */
import { filled } from "./format.js";

/**
 * The value of a text; or if it is ambiguous, two ways of writing it that are not; or neither.
 * @typedef {{value?: number, readings?: string[]}} Reading
 */

const LONGEST = 200;
const INFINITE = /^([+-]?) ?(?:∞|inf(?:inity|inite|ini)?)$/;
/** The comma of 1,250 marks decimals in France and thousands in Britain. */
const EITHER = /(?<![\d.,]|\d )([1-9]\d{0,2}),(\d{3})(?![\d.,])/g;
const THOUSANDS = String.raw`[1-9]\d{0,2}(?:,\d{3})+(?![\d,])(?:\.\d*)?`;
const DECIMAL = String.raw`(?:[1-9]\d{0,2}(?:[ '_]\d{3})+(?!\d)|\d+)(?:\.\d*|,\d+)?|[.,]\d+`;
const NAME = String.raw`log_?(?:2|10)(?= ?\(| \S)|sqrt|exp|log|ln|pi`;
const TOKEN = new RegExp(String.raw`(?:(${THOUSANDS})|${DECIMAL})(?:e[+-]?\d+)?|${NAME}|\S`, "g");

/** @type {Record<string, number>} */
const CONSTANTS = { pi: Math.PI, π: Math.PI, e: Math.E };
/** @type {Record<string, (x: number) => number>} */
const FUNCTIONS = {
  "√": Math.sqrt,
  sqrt: Math.sqrt,
  exp: Math.exp,
  ln: Math.log,
  log: Math.log,
  log2: Math.log2,
  log10: Math.log10,
};

/**
 * One spelling for each sign, whatever keyboard, word processor or Python it came from.
 * @param {string} text
 */
const tidied = (text) =>
  text
    .replace(/[⁺⁻]?[⁰¹²³⁴-⁹]+/g, "^($&)")
    .replace(/(\d*) ?([¼-¾⅐-⅞])/g, (_, whole, part) => `(${whole && `${whole}+`}${part})`)
    .replace(/[₀-₉]+/g, "_$& ")
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\p{Cf}|^\s*[=≈~]|\.{3}\s*$/gu, "")
    .replace(/\s+/g, " ")
    .replace(/\b(?:np|numpy|math)\.(log\b)?/g, (_, log) => (log ? "ln" : ""))
    .replace(/[−–—‐‑]/g, "-")
    .replace(/[⁄∕÷]/g, "/")
    .replace(/\*\*/g, "^")
    .replace(/[×⋅∗]|x(?= ?10 ?\^)|(?<!\d)·|·(?!\d)|·(?=10 ?\^)/g, "*")
    .replace(/[[{]/g, "(")
    .replace(/[\]}]/g, ")")
    .replace(/’/g, "'")
    .trim();

/**
 * Evaluates by recursive descent. What does not follow the grammar comes out as NaN.
 * @param {string} text
 * @returns {Reading}
 */
function evaluated(text) {
  const tokens = [...text.matchAll(TOKEN)];
  let at = 0;
  /** @type {string[] | undefined} */
  let readings;
  const next = () => (tokens[at]?.[0] ?? "").replace("log_", "log");
  const take = (/** @type {string} */ sign) => next() === sign && ++at > 0;
  const place = (/** @type {number} */ token) => tokens[token]?.index ?? text.length;
  /** Whether a factor follows with no sign before it, as in 2√2. A number cannot: 1 1/2. */
  const adjoins = () => next() === "(" || next() in CONSTANTS || next() in FUNCTIONS;
  /** @type {(from: number, to: number) => string} */
  const bracketed = (from, to) =>
    `${text.slice(0, place(from))}(${text.slice(place(from), place(to)).trim()})` +
    text.slice(place(to));

  /** @returns {number} */
  function sum() {
    let value = product();
    while (next() === "+" || next() === "-") value += product();
    return value;
  }

  function product() {
    const start = at;
    let value = signed();
    for (;;) {
      if (take("*") || adjoins()) value *= signed();
      else if (take("/")) {
        const below = at;
        value /= signed();
        const end = at;
        while (adjoins()) value *= signed();
        if (at > end) readings ??= [bracketed(start, end), bracketed(below, at)]; // 1/2π
      } else return value;
    }
  }

  /** @returns {number} */
  function signed() {
    if (take("-")) return -signed();
    if (take("+")) return signed();
    const base = atom();
    const exponent = take("^") ? signed() : 1;
    return Number.isNaN(base) ? NaN : base ** exponent;
  }

  /** @returns {number} */
  function atom() {
    const [start, word] = [at, next()];
    const thousands = tokens[at++]?.[1];
    if (word === "(") {
      const value = sum();
      return take(")") ? value : NaN;
    }
    if (word in CONSTANTS) return CONSTANTS[word];
    if (word in FUNCTIONS) return applied(word, start);
    if (!/^[.,]?\d/.test(word)) return NaN;
    return Number(word.replace(",", thousands ? "" : ".").replace(/[ '_,]/g, ""));
  }

  /** @type {(name: string, start: number) => number} */
  function applied(name, start) {
    const isBare = next() !== "(";
    const value = FUNCTIONS[name](isBare ? signed() : atom());
    const end = at;
    if (name === "log") {
      const [before, after] = [text.slice(0, place(start)), text.slice(place(start + 1))];
      readings ??= ["ln", "log10"].map((base) => before + base + (isBare ? " " : "") + after);
    }
    // Where the argument of √2π or ln 2/3 ends is anyone's guess. That of √2/2 is not.
    const divides = next() === "/" && FUNCTIONS[name] !== Math.sqrt;
    if (isBare && (next() in CONSTANTS || (divides && take("/")))) {
      signed();
      readings ??= [bracketed(start + 1, end), bracketed(start + 1, at)];
    }
    return value;
  }

  const value = sum();
  if (at !== tokens.length || !Number.isFinite(value)) return {};
  return readings ? { readings } : { value };
}

/**
 * Reads decimals with a point or a comma, + − × / ^, brackets, roots, logarithms, π and e.
 * The value is infinite only if that is what was typed.
 * @param {string} typed
 * @returns {Reading}
 */
export function readNumber(typed) {
  if (typed.length > LONGEST) return {};
  const text = tidied(typed);
  const infinite = INFINITE.exec(text);
  if (infinite) return { value: Number(`${infinite[1]}Infinity`) };
  const reading = evaluated(text.replace(/%$/, ""));
  if (reading.value === undefined) return reading;
  const readings = ["$1.$2", "$1$2"].map((spelling) => text.replace(EITHER, spelling));
  if (readings[0] !== text) return { readings };
  if (!text.endsWith("%")) return reading;
  // A question may ask for a fraction of 1, or for a number of per cent.
  const shares = [reading.value / 100, reading.value];
  return { readings: shares.map((value) => String(Number(value.toPrecision(12)))) };
}

/**
 * Why a reading has no value, or "" if it has one.
 * @param {Reading} reading
 * @param {Record<string, string>} words
 */
export function faultOf({ value, readings }, words) {
  if (readings) return filled(words.ambiguous, { one: readings[0], other: readings[1] });
  return value === undefined ? words.unreadable : "";
}
