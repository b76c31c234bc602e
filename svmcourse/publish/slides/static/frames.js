// What the screen and the printer both do with a deck's frames.

const WIDGET_PATIENCE = 20000; // milliseconds

/** Typeset the formulae, and wait for the pictures. */
export async function typeset() {
  const { MathJax } = /** @type {any} */ (window);
  await MathJax.startup.promise;
  await MathJax.typesetPromise([...document.querySelectorAll(".math")]);
  await Promise.allSettled([...document.images].map((image) => image.decode()));
}

/** Resolve when every widget has drawn itself, or has had its time. */
export async function widgetsDrawn() {
  const stages = [...document.querySelectorAll(".live")];
  const deadline = Date.now() + WIDGET_PATIENCE;
  const waiting = () => stages.some((stage) => !stage.querySelector(".svm-widget[data-ready]"));
  while (waiting() && Date.now() < deadline) await new Promise((go) => setTimeout(go, 30));
}

/**
 * A still copy of a frame, with what its canvases and menus show.
 * @param {Element} frame
 */
export function still(frame) {
  const copy = /** @type {HTMLElement} */ (frame.cloneNode(true));
  for (const script of copy.querySelectorAll("script")) script.remove();
  const [canvases, menus] = [frame.querySelectorAll("canvas"), frame.querySelectorAll("select")];
  copy.querySelectorAll("canvas").forEach((canvas, i) => {
    if (canvas.width && canvas.height) canvas.getContext("2d")?.drawImage(canvases[i], 0, 0);
  });
  copy.querySelectorAll("select").forEach((menu, i) => (menu.value = menus[i].value));
  return copy;
}
