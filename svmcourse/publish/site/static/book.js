/* What the theme leaves undone: access by keyboard and screen reader, and keeping one's place. */

(() => {
  const globals = /** @type {any} */ (window);
  const SCROLLERS = "pre, div.math, .svm-rich, .pst-scrollable-table-container";

  /** A box that scrolls must take the focus, or the keyboard cannot scroll it. */
  function markScrollers() {
    for (const box of document.querySelectorAll(`.bd-article :is(${SCROLLERS})`)) {
      if (box.closest(".svm-widget")) continue;
      // A formula that is marked gains a margin, which must not count.
      box.setAttribute("tabindex", "-1");
      const scrolls = box.scrollWidth > box.clientWidth || box.scrollHeight > box.clientHeight;
      if (scrolls) box.setAttribute("tabindex", "0");
    }
  }

  // Typesetting, unfolding and resizing all change the article's size.
  const article = document.querySelector(".bd-article");
  if (article) new ResizeObserver(markScrollers).observe(article);

  // A student's notebook links to each solution.
  const unfold = () => {
    const target = document.getElementById(location.hash.slice(1));
    if (target instanceof HTMLDetailsElement) target.open = true;
  };
  unfold();
  window.addEventListener("hashchange", unfold);

  // Formulas change the height of the page after the browser has scrolled to an anchor. But a
  // reader who reloads, comes back or has begun to scroll is already somewhere else.
  const [visit] = /** @type {any[]} */ (performance.getEntriesByType("navigation"));
  let arriving = visit?.type === "navigate";
  for (const type of ["wheel", "pointerdown", "keydown"]) {
    window.addEventListener(type, () => (arriving = false), { once: true, passive: true });
  }
  window.addEventListener("load", async () => {
    await globals.MathJax?.startup?.promise;
    markScrollers();
    if (arriving) document.querySelector(":target")?.scrollIntoView({ behavior: "instant" });
  });

  // The theme gives the arrow that unfolds part of the menu no name.
  for (const arrow of document.querySelectorAll(".bd-sidebar-primary li > details > summary")) {
    const page = arrow.closest("li")?.querySelector("a")?.textContent ?? "";
    const label = document.currentScript?.dataset.pagesOf ?? "";
    arrow.setAttribute("aria-label", label.replace("{page}", () => page));
  }

  // On a narrow screen the contents are a drawer, which would hide the section that was chosen.
  for (const link of document.querySelectorAll(".bd-sidebar-primary a, .bd-sidebar-secondary a")) {
    link.addEventListener("click", () => {
      for (const drawer of document.querySelectorAll("input")) {
        if (drawer.matches(".sidebar-toggle")) drawer.checked = false;
      }
    });
  }
})();
