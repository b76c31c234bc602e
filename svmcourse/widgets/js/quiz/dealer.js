/** Further questions for a quiz that shows the first few of a pool. */

/**
 * Each call gives the state of a fresh quiz. The pool is already shuffled, so taking it in order
 * repeats nothing; but a page always opens alike, so the second round starts at a random place.
 * @param {{question: object, card: import("./marking.js").Card}[]} pool
 * @param {number} count
 */
export function dealer(pool, count) {
  const cut = count + Math.floor(Math.random() * (pool.length - count));
  const order = [...pool.slice(cut), ...pool.slice(count, cut), ...pool.slice(0, count)];
  return () => {
    const hand = order.splice(0, count);
    order.push(...hand);
    return {
      answers: hand.map(() => null),
      questions: hand.map(({ question }) => question),
      cards: hand.map(({ card }) => card),
    };
  };
}
