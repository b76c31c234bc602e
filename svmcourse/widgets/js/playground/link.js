/** The playground's state as the text of a link. docs/widgets.md defines the format. */
import { MAX_POINTS } from "../draw/points.js";
import { DATASETS, KERNELS } from "./settings.js";

/** @typedef {import("./settings.js").Settings} Settings */
/** @typedef {import("../math/geometry.js").View} View */

const VERSION = "1";
const NUMBER = String.raw`-?\d+(?:\.\d+)?(?:e-?\d+)?`;
const POINT = new RegExp(`(${NUMBER})x(${NUMBER})([pn])`, "gy");

const write = (/** @type {number} */ value) =>
  value === Infinity ? "inf" : String(value).replace("+", "");

/** @param {Settings} settings */
export function encode({ kernel, C, gamma, degree, coef0, dataset, size, seed, points }) {
  const rows = points.map(([u, v, y]) => `${write(u)}x${write(v)}${y > 0 ? "p" : "n"}`).join("");
  const numbers = [C, gamma, degree, coef0].map(write);
  return [VERSION, kernel, ...numbers, dataset, size, seed, rows, points.length].join("_");
}

/**
 * @param {string} text
 * @returns {Settings}
 * @throws {Error} whose message names what is wrong with the link
 */
export function decode(text) {
  const [version, kernel, C, gamma, degree, coef0, dataset, size, seed, rows, m, extra] =
    text.split("_");
  if (version !== VERSION && /^\d+$/.test(version)) {
    throw new Error(`it has format ${version}, and this page reads format ${VERSION}`);
  }
  /** @type {(valid: boolean, part: string) => void} */
  const check = (valid, part) => {
    if (!valid) throw new Error(`it is damaged or cut short (${part})`);
  };
  /** @type {(part: string, field: string, low: number, high: number, whole?: boolean) => number} */
  const read = (part, field, low, high, whole = false) => {
    const value = Number(field);
    check(
      new RegExp(whole ? "^\\d+$" : `^${NUMBER}$`).test(field) && value >= low && value <= high,
      part,
    );
    return value;
  };

  check(version === VERSION && m !== undefined && extra === undefined, "its fields");
  check(Object.hasOwn(KERNELS, kernel), "the kernel");
  check(Object.hasOwn(DATASETS, dataset), "the data set");
  const points = [...rows.matchAll(POINT)].map(([, u, v, y]) => [
    Number(u),
    Number(v),
    y === "p" ? 1 : -1,
  ]);
  const complete = rows.replace(POINT, "") === "" && points.flat().every(Number.isFinite);
  check(complete && points.length === read("the points", m, 0, MAX_POINTS, true), "the points");
  return {
    kernel,
    C: C === "inf" ? Infinity : read("C", C, 0.01, 1e4),
    gamma: read("γ", gamma, 0.001, 100),
    degree: read("the degree", degree, 1, 8, true),
    coef0: read("c", coef0, 0, 5),
    dataset,
    size: read("the size", size, 2, MAX_POINTS, true),
    seed: read("the seed", seed, 0, 2 ** 31 - 1, true),
    points,
  };
}

/** @param {View} view */
export const encodeView = ({ x, y }) => [...x, ...y].map(write).join("_");

/**
 * @param {string} text
 * @returns {View}
 * @throws {Error} unless it holds two ranges in the playground's proportions, 4 to 3
 */
export function decodeView(text) {
  const [left, right, bottom, top, extra] = text.split("_").map(Number);
  const shaped = Math.abs((right - left) / (top - bottom) - 4 / 3) < 0.01;
  if (!(left < right && shaped && extra === undefined)) throw new Error("it is damaged (the view)");
  return { x: [left, right], y: [bottom, top] };
}
