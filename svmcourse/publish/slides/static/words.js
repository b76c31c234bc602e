/**
 * The words that a deck adds, which its template gives in the lecture's language.
 * @type {Record<string, string>}
 */
export const WORDS = JSON.parse(document.getElementById("words")?.textContent ?? "{}");
