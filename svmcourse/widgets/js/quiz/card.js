/** One question: its prompt, its picture, the means of answering, and the reasons. */
import { html, setText } from "../core/dom.js";
import { faultOf, readNumber } from "../core/number.js";
import { chosenOptions, isRight } from "./marking.js";

/**
 * @typedef {import("./marking.js").Card} Card
 * @typedef {import("./marking.js").Answer} Answer
 * @typedef {Record<string, string>} Words
 */

/** @param {string} markup */
const rich = (markup) => Object.assign(html("span"), { innerHTML: markup });

/**
 * The text stands beside its control, since a screen reader cannot step through a formula inside one.
 * @param {import("./marking.js").Option} option
 * @param {number} index
 * @param {Card["kind"]} kind
 * @param {Words} words
 */
function optionRow(option, index, kind, words) {
  const letter = String.fromCharCode(65 + index);
  const badge = html("b", { class: "svm-badge" }, letter);
  const box = html("input", { type: "checkbox" });
  const press = html("button", { type: "button" }, badge);
  const controls = { one: [press], several: [box, badge], numeric: [badge] }[kind];
  const choice = html(kind === "numeric" ? "div" : "label", { class: "svm-choice" }, ...controls);
  const text = choice.appendChild(rich(option.html));
  const verdict = html("b", {}, option.correct ? words.right : words.wrong);
  const reason = html("div", { class: "svm-why" }, verdict, " ", rich(option.why));
  const node = html("div", { class: "svm-option" }, choice, reason);
  const name = text.querySelector("math") ? option.text.replaceAll("$", "") : text.textContent;
  /** @type {(chosen: boolean, open: boolean) => void} */
  const show = (chosen, open) => {
    setText(badge, !open ? letter : option.correct ? "✓" : "✗");
    for (const control of [press, box]) control.ariaLabel = `${badge.textContent} ${name}`;
    press.ariaPressed = String(chosen);
    node.classList.toggle("svm-chosen", chosen);
    node.dataset.verdict = !open ? "" : option.correct ? "right" : "wrong";
    node.hidden = kind === "numeric" && !open;
    reason.hidden = !open;
  };
  return { option, node, press, box, text, reason, show };
}

export class QuestionView {
  /** Whether every reason is open. */
  explained = false;
  /** The answer that was last given here. @type {Answer | null} */
  #latest = null;
  /** Why what was last entered is no answer. */
  #problem = "";
  #field = html("input", { type: "text", autocomplete: "off", spellcheck: "false" });
  #verdict = html("div", { class: "svm-verdict" });
  #card;
  #words;
  #rows;

  /**
   * @param {Card} card
   * @param {{heading: string, words: Words, picture?: string, alt?: string}} around
   * @param {(answer: Answer | null) => void} answered gets null for what must not be scored
   */
  constructor(card, { heading, words, picture, alt }, answered) {
    this.#card = card;
    this.#words = words;
    this.#rows = card.options.map((option, i) => optionRow(option, i, card.kind, words));
    const give = (/** @type {Answer | null} */ answer) => answered((this.#latest = answer));
    this.#rows.forEach(({ press }, i) => press.addEventListener("click", () => give(i)));

    const check = html("button", { type: "button" }, words.check);
    check.addEventListener("click", () => give(this.#entered()));
    this.#field.addEventListener("keydown", ({ key }) => key === "Enter" && check.click());
    const label = html("label", {}, words.answer, " ", this.#field);
    const entry = (/** @type {Node[]} */ ...before) =>
      html("div", { class: "svm-entry" }, ...before, check, this.#verdict);
    const rows = this.#rows.map(({ node }) => node);
    if (card.kind === "numeric") rows.unshift(entry(label));
    if (card.kind === "several") rows.push(entry());

    const hint = card.hint ? [" ", html("span", { class: "svm-hint" }, card.hint)] : [];
    this.prompt = html("div", { class: "svm-prompt" }, rich(card.prompt), ...hint);
    this.node = html(
      "div",
      { class: "svm-question", role: "group", "aria-label": heading },
      html("div", { class: "svm-count" }, heading),
      this.prompt,
      ...(picture ? [html("img", { src: picture, alt })] : []),
      html("div", { class: "svm-answers" }, ...rows),
    );
  }

  /** What is ticked or typed, if that is an answer. */
  #entered() {
    if (this.#card.kind === "several") {
      const ticked = this.#rows.flatMap(({ box }, i) => (box.checked ? [i] : []));
      this.#problem = ticked.length ? "" : this.#words.noneChosen;
      return ticked.length ? ticked : null;
    }
    const { value = NaN, readings } = readNumber(this.#field.value);
    const isFinite = Number.isFinite(value); // as every option is, and JSON must be
    this.#problem = isFinite ? "" : faultOf({ readings }, this.#words);
    return isFinite ? value : null;
  }

  /**
   * What the options' own reasons do not say of an answer.
   * @param {Answer} answer
   */
  #summary(answer) {
    const [words, chosen] = [this.#words, chosenOptions(this.#card, answer)];
    if (this.#card.kind === "numeric") return chosen.length ? "" : `${words.wrong} ${words.tryAgain}`;
    if (isRight(this.#card, answer)) return words.allRight;
    return chosen.every(({ correct }) => correct) ? words.someMissing : words.someWrong;
  }

  /**
   * Shows the verdict on the latest answer.
   * @param {Answer | null} first stands in for it in a view that was opened later
   */
  show(first) {
    if (first === null && this.#latest !== null) this.clear(); // Another view has started again.
    if (this.#latest === null && !this.#problem && first !== null && this.#card.kind !== "one") {
      this.#latest = first;
      this.#field.value = String(first);
      this.#rows.forEach(({ box }, i) => (box.checked = [first].flat().includes(i)));
    }
    const answer = this.#problem ? null : (this.#latest ?? first);
    const chosen = answer === null ? [] : chosenOptions(this.#card, answer);
    for (const { option, show } of this.#rows)
      show(chosen.includes(option), chosen.includes(option) || this.explained);
    this.#field.ariaInvalid = String(this.#problem !== "");
    setText(this.#verdict, answer === null ? this.#problem : this.#summary(answer));
  }

  /** Copies of what `show` has said of the latest answer, for a screen reader. */
  spoken() {
    const chosen = this.#rows.filter(({ node }) => node.matches(".svm-chosen"));
    const several = this.#card.kind === "several";
    const reasons = chosen.flatMap(({ text, reason }) => (several ? [text, reason] : [reason]));
    const verdict = this.#card.kind === "one" ? "" : this.#verdict.textContent;
    return [`${verdict} `, ...reasons.map((node) => html("div", {}, rich(node.innerHTML)))];
  }

  /** Forgets every answer. */
  clear() {
    this.explained = false;
    this.#latest = null;
    this.#problem = this.#field.value = "";
    for (const { box } of this.#rows) box.checked = false;
  }
}
