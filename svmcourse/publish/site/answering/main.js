/** The site's script for answers. Decks and notebooks do not have it, so they save nothing. */
import { startForm } from "./form.js";
import { startQuiz } from "./quiz.js";
import { startScores } from "./scores.js";
import { Store } from "./store.js";

/** @param {{course: string, words: Record<string, string>}} settings */
export function start({ course, words }) {
  const script = /** @type {HTMLScriptElement} */ (document.currentScript);
  const store = new Store(new URL("..", script.src).pathname, course);
  /** @type {(selector: string) => any} */
  const all = (selector) => document.querySelectorAll(selector);
  for (const form of all("form.svm-answer")) startForm(form, store, words);
  for (const box of all(".svm-live[data-saved]")) startQuiz(box, store);
  for (const panel of all(".svm-scores")) startScores(panel, store, words);
}
