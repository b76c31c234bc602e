// Prepare a deck for printing. The root element gets `data-deck-ready` once every slide is fitted,
// and `paginate` then makes the pages.

import { fit } from "./fit.js";
import { still, typeset, widgetsDrawn } from "./frames.js";

const CAPTION_SIZES = [8, 7.5, 7, 6.5, 6, 5, 4]; // points
const CAPTION_SHARE = 0.4; // of the height of its cell
const root = document.documentElement;

/**
 * @param {ParentNode} parent
 * @param {string} selector
 */
const all = (parent, selector) =>
  /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(selector)]);

/** @param {HTMLElement} fragment */
const stepOf = (fragment) => Number(fragment.dataset.fragmentIndex);

/**
 * Put before a fitted frame a copy for each earlier step. What is yet to come keeps its room.
 * @param {HTMLElement} frame
 * @returns {HTMLElement} the first of its pages
 */
function addSteps(frame) {
  const steps = [...new Set(all(frame, ".fragment").map(stepOf))].sort((a, b) => a - b);
  const copies = steps.map((coming) => {
    const copy = still(frame);
    for (const later of all(copy, ".fragment").filter((one) => stepOf(one) >= coming)) {
      if (later.matches("img")) later.remove();
      later.classList.add("coming");
      // The last page would otherwise be clipped by these invisible namesakes of its own paths.
      for (const named of all(later, "[id]")) named.removeAttribute("id");
    }
    // A description is of the finished figure.
    for (const image of all(copy, ".picture img")) image.setAttribute("alt", "");
    return copy;
  });
  frame.before(...copies);
  return copies[0] ?? frame;
}

/**
 * Scale a frame into its cell of a handout, leaving room for its caption.
 * @param {HTMLElement} frame
 * @returns {HTMLElement} its page
 */
function scaleDown(frame) {
  const cell = /** @type {HTMLElement} */ (frame.closest(".cell"));
  const [window, caption] = all(cell, ":scope > *");
  const beside = cell.matches(".sideways > *");
  for (const size of CAPTION_SIZES) {
    caption.style.fontSize = `${size}pt`;
    const fits = caption.offsetHeight <= (beside ? 1 : CAPTION_SHARE) * cell.clientHeight;
    if (fits && caption.scrollWidth <= caption.clientWidth) break;
  }
  const width = cell.clientWidth - (beside ? caption.offsetWidth : 0);
  const height = cell.clientHeight - (beside ? 0 : caption.offsetHeight);
  window.style.setProperty("--scale", String(Math.min(width / 1280, height / 720)));
  return /** @type {HTMLElement} */ (cell.closest(".sheet"));
}

/**
 * Make the pages.
 * @returns {{title: string, page: number}[]} for each slide, the index of its first page
 */
export function paginate() {
  const frames = all(document, ".frame");
  const firsts = frames.map(root.matches(".handout") ? scaleDown : addSteps);
  const pages = all(document, "body > :is(.frame, .sheet)");
  return frames.map((frame, index) => ({
    // A formula's text is that of the MathML which MathJax adds for screen readers.
    title: frame.querySelector(":scope > :is(h1, h2)")?.textContent ?? "",
    page: pages.indexOf(firsts[index]),
  }));
}

async function start() {
  await typeset();
  await widgetsDrawn();
  all(document, ".frame").forEach(fit);
  root.dataset.deckReady = "";
}

start();
