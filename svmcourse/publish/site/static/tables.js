/* A table that is wider than the page has its rows stacked, so that it never scrolls sideways. */

(() => {
  /** @type {WeakMap<Element, number>} */
  const stackedAt = new WeakMap(); // the room in which each table last did not fit

  /**
   * Copy each column's heading into its cells, where it shows while the table is stacked.
   * @param {HTMLTableElement} table
   */
  function label(table) {
    const headings = table.tHead?.rows[0]?.cells ?? [];
    for (const cell of table.querySelectorAll("td")) {
      const heading = headings[cell.cellIndex];
      if (!heading || cell.cellIndex === 0 || !cell.textContent?.trim()) continue;
      const copy = document.createElement("span");
      copy.className = "svm-label";
      copy.append(...heading.cloneNode(true).childNodes, " ");
      cell.prepend(copy);
    }
  }

  function fitTables() {
    for (const table of document.querySelectorAll("table")) {
      const box = table.closest(".svm-rich, .pst-scrollable-table-container");
      // A cell that spans others has no single heading, so such a table is left to scroll.
      if (!box || table.querySelector("[colspan], [rowspan]")) continue;
      if (table.matches(".svm-stacked") && stackedAt.get(table) === box.clientWidth) continue;
      table.classList.remove("svm-stacked");
      if (table.offsetWidth <= box.clientWidth + 1) continue;
      if (!stackedAt.has(table)) label(table);
      table.classList.add("svm-stacked");
      stackedAt.set(table, box.clientWidth);
    }
  }

  // A formula has its width only once it is typeset.
  window.addEventListener("load", async () => {
    await /** @type {any} */ (window).MathJax?.startup?.promise;
    fitTables();
    const observer = new ResizeObserver(() => requestAnimationFrame(fitTables));
    for (const article of document.querySelectorAll(".bd-article")) observer.observe(article);
  });
})();
