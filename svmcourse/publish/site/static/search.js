/* The search page. A place that has a claim to the term comes before one that only mentions it.
   search.py makes the index, and says what a place and a claim are. */

/**
 * @typedef {object} Place
 * @property {string} address
 * @property {string} title
 * @property {string} page
 * @property {string} kind
 * @property {[string, number, number][]} claims term, strength and paragraph (-1 for the title)
 * @property {[string, string][]} paragraphs text and id
 * @property {string} code
 * @property {string} see
 */
/** @typedef {{place: Place, claim: number, mentions: number, paragraph: number}} Hit */

(() => {
  const globals = /** @type {any} */ (window);
  /** @type {{places: Place[], formulas: string[], abbreviations: [string, string][]}} */
  const { places, formulas, abbreviations } = globals.svmSearchIndex;
  const WORD = /(?:\d+|\p{L})(?:\.\d+)+[a-z]?|[\p{L}\p{M}\p{N}]+(?:['’]s\b)?|[\u{f0000}-\u{ffffd}]/gu;
  const NUMBERED = /^[\p{L}\p{M}]+ (\w+\.)?\d+[a-z]?$/u;
  const FORMULA = 0xf0000;
  const [EXCERPT_LENGTH, RESULTS_AT_ONCE] = [240, 25];

  // Sphinx supplies the stemmer and the stop words of the book's language.
  const stemmer = new globals.Stemmer();
  const stopWords = new Set(globals.stopwords);
  const stems = new Map();

  /** @type {(word: string) => string | undefined} */
  const texOf = (word) => formulas[(word.codePointAt(0) ?? 0) - FORMULA];

  /** @type {(word: string) => string} Blind to case, accents, endings, -aux, and -ise or -ize. */
  function stem(word) {
    if (!stems.has(word)) {
      // A formula is a word too, such as F1 or epsilon.
      const letters = texOf(word)?.replace(/\\var|\W|_/g, "") ?? word;
      const plain = letters.normalize("NFKD").toLowerCase().replace(/\p{M}|['’]s$/gu, "");
      const spelt = plain.replace(/(?<=..[iy])z(?=[aei])/, "s").replace(/(?<=[ae]u)x$/, "");
      stems.set(word, stopWords.has(plain) ? "" : stemmer.stemWord(spelt));
    }
    return stems.get(word);
  }

  /** @type {(text: string) => string[]} */
  const words = (text) => (text.match(WORD) ?? []).map(stem).filter(Boolean);

  /** @type {(text: string) => string} Stems between spaces, so that a phrase is a substring. */
  const phrase = (text) => ` ${words(text).join(" ")} `;

  const stemmed = places.map((place) => ({
    place,
    prose: phrase([place.title, ...place.paragraphs.map(([text]) => text)].join(" ")),
    code: phrase(place.code),
  }));

  /**
   * The phrases that mean the query: itself, and with each abbreviation spelt out or put in.
   * @param {string} query
   */
  function readings(query) {
    const known = stemmed.map(({ prose, code }) => prose + code).join("");
    // A word that the book lacks may be the start of one that it has.
    const completed = words(query).map((word) => {
      const start = known.includes(` ${word} `) ? -1 : known.indexOf(` ${word}`);
      return start < 0 ? word : known.slice(start + 1, known.indexOf(" ", start + 1));
    });
    const asked = ` ${completed.join(" ")} `;
    const pairs = abbreviations.map((pair) => pair.map(phrase));
    const others = pairs.flatMap(([a, b]) => [asked.replace(a, b), asked.replace(b, a)]);
    return [...new Set([asked, ...others])].filter((reading) => reading.trim());
  }

  /** @type {(entry: typeof stemmed[0], reading: string) => Hit} */
  function judge({ place, prose, code }, reading) {
    const wanted = reading.trim().split(" ");
    /** @param {string} within */
    const holdsAll = (within) => wanted.every((word) => within.includes(` ${word} `));
    const scattered = holdsAll(prose) ? 0.5 : holdsAll(prose + code) ? 0.1 : 0;
    const mentions = prose.split(reading).length - 1 || scattered;
    const hit = { place, claim: 0, mentions, paragraph: 0 };
    for (const [term, strength, paragraph] of place.claims) {
      // "Theorem 7.2" is no claim to "theorem", and a term with further words is a smaller one.
      if (!holdsAll(phrase(term)) || (NUMBERED.test(term) && !/\d/.test(reading))) continue;
      const share = wanted.length / words(term).length;
      const claim = strength * (share < 1 ? 0.3 + 0.5 * share : 1);
      if (claim > hit.claim) Object.assign(hit, { claim, paragraph });
    }
    return hit;
  }

  /** @type {(a: Hit, b: Hit) => number} Equal claims stay in the order of the book. */
  const better = (a, b) =>
    b.claim - a.claim ||
    Number(a.place.kind === "api") - Number(b.place.kind === "api") ||
    (a.claim ? 0 : b.mentions - a.mentions);

  /** @param {string[]} asked */
  function search(asked) {
    const hits = stemmed
      .flatMap((entry) => asked.map((reading) => judge(entry, reading)).sort(better)[0] ?? [])
      .filter((hit) => hit.claim || hit.mentions)
      .sort(better);
    // The glossary knows which chapter teaches a term. The best place there comes first.
    const entry = hits.find(
      ({ place }) => place.see && place.claims.some(([term]) => asked.includes(phrase(term))),
    );
    const taught = hits.filter(({ place }) =>
      [place.address, place.address.split("#")[0]].includes(entry?.place.see ?? ""),
    );
    const first = taught.find(({ place }) => !["exercise", "figure"].includes(place.kind));
    return first ? [first, ...hits.filter((hit) => hit !== first)] : hits;
  }

  /**
   * The text from the sentence that matters on, and the id of its paragraph if that has one.
   * @type {(hit: Hit, asked: string[], wanted: string[]) => {text: string, id?: string}}
   */
  function excerpt({ place, paragraph }, asked, wanted) {
    const sentences = place.paragraphs
      .slice(Math.max(0, paragraph))
      .flatMap(([all, id]) => all.split(/(?<=[.?!]) (?=\p{Lu})/u).map((text) => ({ text, id })));
    const found = [
      sentences.findIndex(({ text }) => asked.some((reading) => phrase(text).includes(reading))),
      sentences.findIndex(({ text }) => words(text).some((word) => wanted.includes(word))),
    ].find((at) => at >= 0);
    // A box or an entry is read from its start. A section that the term names is entered at its
    // heading, but a chapter opens on an example, so the link goes to where the term comes in.
    const rest = sentences.slice(paragraph < 0 && !/chapter|section/.test(place.kind) ? 0 : found);
    const text = rest.map((sentence) => sentence.text).join(" ");
    const end = text.indexOf(" ", EXCERPT_LENGTH);
    return {
      text: end < 0 ? text : `${text.slice(0, end)} …`,
      id: paragraph < 0 && place.kind !== "chapter" ? "" : rest[0]?.id,
    };
  }

  /** @param {string} tex */
  function formula(tex) {
    const drawn = globals.MathJax.tex2svg(tex, { display: false });
    // A macro that a chapter defines is unknown here.
    return drawn.querySelector("[data-mjx-error], [fill=red]") ? "…" : drawn;
  }

  /** @type {(tag: string, text: string, marked?: string[]) => HTMLElement} */
  function element(tag, text, marked = []) {
    const node = document.createElement(tag);
    for (const part of text.split(new RegExp(`(${WORD.source})`, "u"))) {
      const tex = texOf(part);
      if (tex !== undefined) node.append(formula(tex));
      else node.append(marked.includes(stem(part)) ? element("mark", part) : part);
    }
    return node;
  }

  /** @type {(hit: Hit, asked: string[]) => HTMLElement} */
  function result(hit, asked) {
    const { address, title, page, kind } = hit.place;
    const wanted = asked.join("").split(" ").filter(Boolean);
    const { text, id } = excerpt(hit, asked, wanted);
    const href = id ? `${address.split("#")[0]}#${id}` : address;
    const item = document.createElement("li");
    item.append(Object.assign(element("a", title), { href }));
    if (kind !== "chapter") item.append(element("small", page));
    item.append(element("p", text, wanted));
    return item;
  }

  async function show() {
    const query = new URLSearchParams(location.search).get("q")?.trim();
    if (!query) return;
    for (const field of document.querySelectorAll("input")) {
      if (field.name === "q") field.value = query;
    }
    const asked = readings(query);
    const hits = search(asked);
    await globals.MathJax.startup.promise;
    const [status, list, more] = /** @type {HTMLElement[]} */ ([
      ...document.querySelectorAll("#search-results > *"),
    ]);
    const sentence = status.dataset[["none", "one"][hits.length] ?? "several"] ?? "";
    status.textContent = sentence.replace("{n}", `${hits.length}`).replace("{query}", () => query);
    const extend = () => {
      const items = hits.splice(0, RESULTS_AT_ONCE).map((hit) => result(hit, asked));
      list.append(...items);
      more.hidden = !hits.length;
      return items;
    };
    extend();
    more.addEventListener("click", () => extend()[0].querySelector("a")?.focus());
  }

  document.addEventListener("DOMContentLoaded", show);
})();
