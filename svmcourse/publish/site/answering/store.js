/**
 * A reader's answers, in localStorage.
 *
 * Format 1. Each exercise and each quiz question has a key of its own, so no tab writes over what
 * another has saved. The key is the JSON of ["svmcourse", the site's path, its title, the item's id].
 * The value is the JSON of {version: 1, digest, answer, right}, where `answer` is the text of each
 * field, or the first answer to a question. _scores.py makes the ids and digests.
 */

const VERSION = 1;

/**
 * @typedef {[id: string, digest: string]} Item
 * @typedef {{answer: unknown, right: boolean, isCurrent: boolean}} Saved `isCurrent` is false if
 *   the exercise has changed since
 */

/**
 * Storage may be blocked, full or damaged.
 * @template T
 * @param {() => T} action
 */
function attempt(action) {
  try {
    return action();
  } catch {
    return undefined;
  }
}

export class Store {
  /** What could not be written lasts as long as the page. @type {Map<string, string>} */
  #unsaved = new Map();
  #prefix;

  /**
   * @param {string} path
   * @param {string} title
   */
  constructor(path, title) {
    this.#prefix = `${JSON.stringify(["svmcourse", path, title]).slice(0, -1)},`;
  }

  get isBlocked() {
    return attempt(() => localStorage.length) === undefined;
  }

  /** @param {Item} item */
  #key([id]) {
    return `${this.#prefix}${JSON.stringify(id)}]`;
  }

  /**
   * @param {Item} item
   * @returns {Saved | null}
   */
  read(item) {
    const key = this.#key(item);
    const found = attempt(() =>
      JSON.parse(this.#unsaved.get(key) ?? localStorage.getItem(key) ?? "null"),
    );
    if (found?.version !== VERSION || typeof found.right !== "boolean") return null;
    return { answer: found.answer, right: found.right, isCurrent: found.digest === item[1] };
  }

  /**
   * @param {Item} item
   * @param {unknown} answer
   * @param {boolean} right
   */
  write(item, answer, right) {
    const key = this.#key(item);
    const text = JSON.stringify({ version: VERSION, digest: item[1], answer, right });
    this.#unsaved.set(key, text);
    attempt(() => {
      localStorage.setItem(key, text);
      this.#unsaved.delete(key);
    });
  }

  /** @param {Item} item */
  remove(item) {
    this.#unsaved.delete(this.#key(item));
    attempt(() => localStorage.removeItem(this.#key(item)));
  }

  /** Removes all that this course has saved, of pages that it no longer has too. */
  clear() {
    this.#unsaved.clear();
    for (const key of attempt(() => Object.keys(localStorage)) ?? [])
      if (key.startsWith(this.#prefix)) localStorage.removeItem(key);
  }

  /**
   * Calls `show` now, and whenever another page may have changed what is saved.
   * @param {() => void} show
   */
  watch(show) {
    show();
    window.addEventListener("storage", show);
    window.addEventListener("pageshow", ({ persisted }) => persisted && show());
  }
}
