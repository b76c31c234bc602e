/** An exercise's form: shows the verdict on what is typed, and keeps the latest answer. */
import { html, setAttributes } from "../../../widgets/js/core/dom.js";
import { filled } from "../../../widgets/js/core/format.js";
import { verdict } from "./verdict.js";

/**
 * @param {HTMLFormElement} form
 * @param {import("./store.js").Store} store
 * @param {Record<string, string>} words
 */
export function startForm(form, store, words) {
  const answer = JSON.parse(atob(form.dataset.answer ?? ""));
  const item = JSON.parse(form.dataset.saved ?? "");
  const fields = /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll("input, select")]);
  const status = /** @type {HTMLElement} */ (form.querySelector("[role=status]"));
  const typed = () => fields.map(({ value }) => value);
  let isEdited = false;

  /** @param {import("./verdict.js").Verdict | null} said */
  function show(said) {
    const at = said?.field ?? -1;
    fields.forEach((one, i) => setAttributes(one, { "aria-invalid": i === at ? "true" : undefined }));
    setAttributes(form, { "data-status": said?.status });
    if (!said) return status.replaceChildren();
    const isUnread = at >= 0 && said.message !== words.empty;
    const label = fields[at]?.ariaLabel ?? fields[at]?.previousElementSibling?.textContent ?? "";
    if (!isUnread) status.replaceChildren(html("strong", {}, words[said.status]), " ", said.message);
    else if (fields.length === 1) status.replaceChildren(said.message);
    else status.replaceChildren(filled(words.field, { name: label, fault: said.message }));
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const said = verdict(answer, typed(), words);
    show(said);
    if (said.field !== undefined) return fields[said.field].focus();
    isEdited = false;
    store.write(item, typed(), said.status === "correct");
  });
  form.addEventListener("input", () => {
    isEdited = true;
    // What was wrong is worth reading while one mends it, but a tick must not stand beside new text.
    if (form.dataset.status === "correct") show(null);
  });

  store.watch(() => {
    const saved = store.read(item);
    const given = Array.isArray(saved?.answer) ? saved.answer : [];
    const fits = given.length === fields.length && given.every((text) => typeof text === "string");
    const texts = fits ? given : fields.map(() => "");
    if (isEdited || typed().every((text, i) => text === texts[i])) return;
    fields.forEach((one, i) => (one.value = texts[i]));
    show(fits && saved?.isCurrent ? verdict(answer, texts, words) : null);
  });
  form.hidden = false;
  form.closest(".svm-asked")?.classList.add("svm-ready");
}
