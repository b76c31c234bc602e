// Start a deck. The root element gets `data-deck-ready` once every slide is typeset and fitted.

import { fit } from "./fit.js";
import { typeset, widgetsDrawn } from "./frames.js";
import { openSpeakerView, updateSpeakerView } from "./speaker.js";
import { WORDS } from "./words.js";

const { Reveal } = /** @type {any} */ (window);
const root = document.documentElement;
const frames = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(".frame")]);
const narrow = matchMedia("screen and (max-width: 600px)");

function toggleNotes() {
  Reveal.configure({ showNotes: !Reveal.getConfig().showNotes });
  Reveal.layout();
}

function addCommands() {
  const commands = {
    S: () => openSpeakerView(Reveal) || toggleNotes(),
    T: toggleNotes,
    D: () => {
      root.dataset.theme = root.dataset.theme === "dark" ? "light" : "dark";
      updateSpeakerView(Reveal);
    },
  };
  for (const [key, run] of Object.entries(commands)) {
    const button = /** @type {HTMLElement} */ (document.querySelector(`[data-key="${key}"]`));
    Reveal.addKeyBinding(key.charCodeAt(0), run);
    button.addEventListener("click", () => {
      run();
      button.blur();
    });
  }
}

/** The list of keys opens on "?", wherever a keyboard has it. */
function addHelp() {
  const help = /** @type {HTMLDialogElement} */ (document.querySelector("dialog.keys"));
  /** @param {KeyboardEvent} event */
  const route = (event) => {
    const asks = event.key === "?" && !(event.target instanceof HTMLInputElement);
    if (asks || help.open) event.stopPropagation();
    if (asks && help.open) help.close();
    else if (asks) help.showModal();
  };
  window.addEventListener("keydown", route, true);
}

/** reveal.js speaks only English. */
function rewordReveal() {
  root.style.setProperty("--notes", JSON.stringify(WORDS.speakerNotes));
  document.querySelector(".navigate-left")?.setAttribute("aria-label", WORDS.previous);
  document.querySelector(".navigate-right")?.setAttribute("aria-label", WORDS.next);
  document.querySelector(".resume-button")?.replaceChildren(WORDS.resume);
  window.addEventListener("focusin", ({ target }) => {
    const isJump = target instanceof HTMLInputElement && target.matches(".jump-to-slide-input");
    if (isJump) target.placeholder = WORDS.jump;
  });
}

/**
 * Keys turn the slides, unless the presenter has entered a widget with the keyboard or is typing in
 * one. The widget then keeps all but Escape, and the two that a presentation remote sends.
 */
function shareKeys() {
  const hint = Object.assign(document.createElement("div"), {
    className: "svm-leave",
    role: "status",
    textContent: WORDS.leave,
  });
  let pointing = false;
  const focused = () =>
    /** @type {HTMLElement | null} */ (document.querySelector(".live :focus"));
  const keepsKeys = () => !pointing || focused()?.matches("input[type=text]");
  const showHint = () => {
    const widget = keepsKeys() && focused()?.closest(".svm-widget");
    if (!widget) hint.remove();
    else if (hint.parentNode !== widget) widget.append(hint);
  };
  const point = (/** @type {PointerEvent} */ { target }) => {
    pointing = target instanceof Element && target.closest(".live") !== null;
    showHint();
  };
  /** @param {KeyboardEvent} event */
  const route = (event) => {
    const { key, keyCode, shiftKey, ctrlKey, metaKey, altKey } = event;
    const control = focused();
    if (key === "Tab") pointing = false;
    if (!control || key === "Tab" || key === "Shift" || ctrlKey || metaKey || altKey) return;
    if (keepsKeys() && !["PageUp", "PageDown", "Escape"].includes(key)) return;
    // reveal.js ignores every key while an input has the focus, and a slider is an input.
    control.blur();
    pointing = false;
    event.stopPropagation();
    if (/^F\d+$/.test(key)) return; // The browser's own.
    event.preventDefault();
    if (key === "Escape") return;
    document.dispatchEvent(new KeyboardEvent("keydown", { key, keyCode, shiftKey }));
  };
  window.addEventListener("pointerdown", point, true);
  window.addEventListener("keydown", route, true);
  window.addEventListener("focusin", showHint);
  window.addEventListener("focusout", () => hint.remove());
  Reveal.on("slidechanged", () => focused()?.blur());
}

async function present() {
  await Reveal.initialize({
    width: 1280,
    height: 720,
    margin: 0,
    center: false,
    maxScale: 4,
    hash: true,
    hashOneBasedIndex: true,
    transition: "none",
    controls: matchMedia("(pointer: coarse)").matches,
    scrollActivationWidth: null,
    help: false,
    // Every slide stays laid out, so that it can be measured and printed.
    viewDistance: frames.length,
    mobileViewDistance: frames.length,
  });
  addCommands();
  addHelp();
  rewordReveal();
  shareKeys();
  const moved = () => {
    root.classList.toggle("at-start", Reveal.isFirstSlide());
    updateSpeakerView(Reveal);
  };
  for (const event of ["slidechanged", "fragmentshown", "fragmenthidden"]) Reveal.on(event, moved);
  moved();
}

/** On a phone, each slide's notes fold away beneath it. */
function foldNotes() {
  for (const notes of document.querySelectorAll("aside.notes")) {
    const fold = document.createElement("details");
    fold.className = "spoken prose";
    fold.appendChild(document.createElement("summary")).textContent = WORDS.notes;
    fold.append(...notes.childNodes);
    notes.replaceWith(fold);
  }
}

async function start() {
  const reading = narrow.matches;
  root.classList.add(reading ? "reading" : "presenting");
  root.dataset.theme = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  // Turning a phone on its side starts the presentation.
  if (reading) narrow.addEventListener("change", () => location.reload());
  if (reading) foldNotes();
  else await present();
  await typeset();
  if (!reading) {
    Reveal.sync();
    frames.forEach(fit);
    for (const frame of frames) {
      const watcher = new ResizeObserver(() => requestAnimationFrame(() => fit(frame)));
      for (const widget of frame.querySelectorAll(".live > div")) watcher.observe(widget);
    }
  }
  await widgetsDrawn();
  if (!reading) frames.filter((frame) => frame.querySelector(".live")).forEach(fit);
  root.dataset.deckReady = "";
}

start();
