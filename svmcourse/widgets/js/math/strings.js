/** String kernels, by enumeration and by dynamic programming. A word is a list of letters. */
import { sum } from "./arrays.js";

/** @typedef {{n: number, decay: number, gaps: boolean}} Settings with no gaps, the spectrum kernel */

/** A text's code points in NFC, as the package's kernels read it. @param {string} text */
export const letters = (text) => [...text.normalize("NFC")];

/**
 * The span of every occurrence of every subsequence of length n.
 * @param {string[]} word
 * @param {Settings} settings
 */
export function occurrences(word, { n, gaps }) {
  /** @type {Map<string, number[]>} */
  const spans = new Map();
  /** @param {number[]} chosen */
  function extend(chosen) {
    const last = chosen.at(-1) ?? -1;
    if (chosen.length === n) {
      const u = chosen.map((i) => word[i]).join("");
      spans.set(u, [...(spans.get(u) ?? []), last - chosen[0] + 1]);
      return;
    }
    const end = gaps || last < 0 ? word.length : Math.min(word.length, last + 2);
    for (let i = last + 1; i < end; i++) extend([...chosen, i]);
  }
  extend([]);
  return spans;
}

/**
 * The features that two words share, largest product φᵤ(s) φᵤ(t) first.
 * @param {string[]} s
 * @param {string[]} t
 * @param {Settings} settings
 */
export function sharedFeatures(s, t, settings) {
  const decay = settings.gaps ? settings.decay : 1;
  const phi = (/** @type {number[]} */ spans) => sum(spans.map((span) => decay ** span));
  const inT = occurrences(t, settings);
  return [...occurrences(s, settings)]
    .flatMap(([u, left]) => {
      const right = inT.get(u);
      return right ? [{ u, left, right, product: phi(left) * phi(right) }] : [];
    })
    .sort((a, b) => b.product - a.product);
}

/**
 * Sᵢⱼ = Σ λ^((i − a) + (j − b)) E_ab, over a ≤ i and b ≤ j.
 * @param {number[][]} E
 * @param {number} decay
 */
function smeared(E, decay) {
  /** @type {number[]} */
  let above = [];
  return E.map((row) => {
    let along = 0;
    above = row.map((entry, j) => {
      along = entry + decay * along;
      return along + decay * (above[j] ?? 0);
    });
    return above;
  });
}

/**
 * Eᵢⱼ, the weight of the common subsequences of length n that end at sᵢ and tⱼ.
 * @param {string[]} s
 * @param {string[]} t
 * @param {Settings} settings
 */
export function endings(s, t, { n, decay, gaps }) {
  const matches = s.map((a) => t.map((b) => Number(a === b) * (gaps ? decay ** 2 : 1)));
  let E = matches;
  for (let p = 1; p < n; p++) {
    const S = gaps ? smeared(E, decay) : E;
    E = matches.map((row, i) => row.map((match, j) => (i && j ? match * S[i - 1][j - 1] : 0)));
  }
  return E;
}

/** @type {(s: string[], t: string[], settings: Settings) => number} */
export const stringKernel = (s, t, settings) => sum(endings(s, t, settings).flat());
