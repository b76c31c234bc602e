/** The front page's table of what has been solved and scored, with a row for each chapter begun. */
import { html, setText } from "../../../widgets/js/core/dom.js";
import { filled } from "../../../widgets/js/core/format.js";

/**
 * @typedef {import("./store.js").Item} Item
 * @typedef {{title: string, address: string, exercises: Item[], questions: Item[]}} Page
 */

/**
 * @param {HTMLElement} panel
 * @param {import("./store.js").Store} store
 * @param {Record<string, string>} words
 */
export function startScores(panel, store, words) {
  /** @type {Page[]} */
  const pages = JSON.parse(panel.dataset.pages ?? "");
  const [status, some, body, foot, clear] = ["[role=status]", ".svm-some", "tbody", "tfoot tr", "button"]
    .map((selector) => /** @type {HTMLElement} */ (panel.querySelector(selector)));
  const marks = (/** @type {Item[]} */ items) =>
    items.flatMap((item) => store.read(item) ?? []).filter(({ isCurrent }) => isCurrent);

  /** @param {Page[]} counted */
  const cells = (counted) =>
    /** @type {const} */ (["exercises", "questions"]).map((kind) => {
      const items = counted.flatMap((page) => page[kind]);
      const given = marks(items);
      const right = given.filter((mark) => mark.right).length;
      const left = kind === "questions" && given.length ? items.length - given.length : 0;
      const share = filled(words.share, { right, total: items.length - left });
      const isUntried = !items.length || (kind === "questions" && !given.length);
      return html("td", {}, isUntried ? "–" : left ? filled(words.toGo, { share, left }) : share);
    });

  const none = location.protocol === "file:" ? `${words.none} ${words.onDisk}` : words.none;
  const show = (nothing = store.isBlocked ? words.blocked : none) => {
    const begun = pages.filter((page) => marks([...page.exercises, ...page.questions]).length);
    const rows = begun.map((page) => {
      const name = html("th", { scope: "row" }, html("a", { href: page.address }, page.title));
      return html("tr", {}, name, ...cells([page]));
    });
    body.replaceChildren(...rows);
    foot.replaceChildren(foot.children[0], ...cells(pages));
    some.hidden = !begun.length;
    setText(status, begun.length ? "" : nothing);
  };

  clear.addEventListener("click", () => {
    if (!confirm(words.confirm)) return;
    store.clear();
    show(words.cleared);
    status.focus();
  });
  store.watch(() => show());
  panel.hidden = false;
}
