// The speaker's window. It is an empty window that the deck writes into, so it needs no server,
// and its formulae are copies of those already typeset.

import { still } from "./frames.js";
import { WORDS } from "./words.js";

const PAGE = `
  <div>
    <p class="label"><span id="clock"></span> <button id="restart"></button></p>
    <p class="label" id="position"></p><div class="preview" id="now"></div>
    <p class="label" id="coming"></p><div class="preview" id="next"></div>
  </div>
  <div class="prose" id="notes"></div>`;

/** @type {Window | null} */
let view = null;

/** @param {Element | undefined} slide */
const preview = (slide) => [...(slide?.querySelectorAll(".frame") ?? [])].map(still);

/**
 * Show the current slide, its notes and the next slide, if the window is open.
 * @param {any} reveal
 */
export function updateSpeakerView(reveal) {
  if (!view || view.closed) return;
  const page = view.document;
  const slides = reveal.getSlides();
  const index = reveal.getIndices().h;
  const notes = slides[index].querySelector("aside.notes")?.cloneNode(true).childNodes ?? [];
  page.documentElement.dataset.theme = document.documentElement.dataset.theme;
  page.getElementById("position")?.replaceChildren(WORDS.position.replace("{number}", index + 1));
  page.getElementById("now")?.replaceChildren(...preview(slides[index]));
  page.getElementById("next")?.replaceChildren(...preview(slides[index + 1]));
  page.getElementById("notes")?.replaceChildren(...notes);
}

/**
 * Open the window, or bring it forward. Keys pressed in it turn the slides.
 * @param {any} reveal
 * @returns {boolean} false if the browser refused the window
 */
export function openSpeakerView(reveal) {
  if (view && !view.closed) {
    view.focus();
    return true;
  }
  view = window.open("", "", "width=1150,height=740");
  if (!view) return false;
  const page = view.document;
  page.write("<!doctype html><html class='speaker'><body>" + PAGE);
  page.close();
  page.title = WORDS.speakerNotes;
  page.documentElement.lang = document.documentElement.lang;
  page.getElementById("restart")?.append(WORDS.restart);
  page.getElementById("coming")?.append(WORDS.next);
  for (const style of document.querySelectorAll("style")) {
    const rules = [...(style.sheet?.cssRules ?? [])].map((rule) => rule.cssText);
    page.head.appendChild(page.createElement("style")).textContent = rules.join("\n");
  }
  let start = Date.now();
  const tick = () => {
    const elapsed = new Date(Date.now() - start).toISOString().slice(11, 19);
    page.getElementById("clock")?.replaceChildren(elapsed);
  };
  tick();
  view.setInterval(tick, 500);
  page.getElementById("restart")?.addEventListener("click", (event) => {
    start = Date.now();
    /** @type {HTMLElement} */ (event.target).blur();
  });
  page.addEventListener("keydown", (event) => {
    if (["ArrowRight", "PageDown", " "].includes(event.key)) reveal.next();
    if (["ArrowLeft", "PageUp"].includes(event.key)) reveal.prev();
  });
  window.addEventListener("pagehide", () => view?.close());
  updateSpeakerView(reveal);
  return true;
}
