// Fit each slide into its frame: pictures take the room that the text leaves, and text shrinks
// only as far as it stays legible.

const FONT_SIZES = [30, 28, 26, 24, 22];
const SPARSE_FONT_SIZE = 34; // for a slide of a few lines and no picture
const LAST_RESORTS = [20, 18, 16, 14, 12, 10, 8]; // too small to teach from, but nothing is cut off
const PICTURE_GOAL = 0.62; // of the size that the picture would have on an empty slide
const LEGIBLE_SCALE = 0.5; // A figure has twice the pixels; its 12-point labels are then 17 px high.
const PICTURE_LEAST = 0.38;
const WIDGET_GOAL = 1;
const WIDGET_LEAST = 0.62;
const QUIZ_HEIGHT = 480; // pixels in which a question is legible with its reasons open
const PICTURE_SHARES = [0.62, 0.54, 0.46, 0.42]; // of the width, when text stands beside it

/** @typedef {{font: number, share: number, wrapped: boolean}} Layout */

const inUse = () => "deckReady" in document.documentElement.dataset;

/**
 * @param {Element} element
 * @returns {HTMLElement[]}
 */
function childrenOf(element) {
  return /** @type {HTMLElement[]} */ ([...element.children]);
}

/**
 * Arrange a slide's blocks. Only text is ever moved, so widgets stay attached.
 * @param {HTMLElement} body
 * @param {Layout} layout
 */
function arrange(body, { font, share, wrapped }) {
  body.style.fontSize = `${font}px`;
  body.classList.toggle("wrapped", wrapped);
  body.classList.toggle("beside", share > 0);
  const old = body.querySelector(":scope > .side");
  old?.replaceWith(...old.children);
  childrenOf(body).forEach((block, index) => {
    block.style.order ||= String(index);
    block.style.width = block.style.maxHeight = "";
  });
  if (share === 0) return;
  const side = document.createElement("div");
  side.className = "side";
  for (const block of childrenOf(body)) {
    if (block.matches(".stage")) block.style.width = `${100 * share}%`;
    else side.append(block);
  }
  side.style.order = "-1";
  body.append(side);
}

/**
 * Scale a picture or widget into its stage.
 * @param {HTMLElement} stage
 * @param {HTMLElement} body
 * @returns {{size: number, goal: number, least: number}}
 */
function scaleInto(stage, body) {
  const content = childrenOf(stage)[0];
  if (content instanceof HTMLImageElement) {
    const [width, height] = [content.naturalWidth || 800, content.naturalHeight || 600];
    /** @param {HTMLElement} box */
    const within = (box) => Math.min(box.clientWidth / width, box.clientHeight / height, 2.5);
    const scale = within(stage);
    for (const { style } of childrenOf(stage)) {
      style.width = `${width * scale}px`;
      style.height = `${height * scale}px`;
    }
    if (!body.matches(".beside")) stage.style.maxHeight = content.style.height;
    const size = scale / within(body);
    const goal = Math.min(Math.max(PICTURE_GOAL, LEGIBLE_SCALE / within(body)), 1);
    return { size, goal, least: PICTURE_LEAST };
  }
  if (content.querySelector(".svm-quiz")) {
    // It takes the stage as it is, and fits its own type.
    content.style.transform = "";
    return { size: Math.min(stage.clientHeight / QUIZ_HEIGHT, 1), goal: 1, least: WIDGET_LEAST };
  }
  // A widget in use never grows back, or it would jitter under the pointer as its text changes.
  const height = Math.max(content.offsetHeight, Number(stage.dataset.tallest ?? 1));
  if (inUse()) stage.dataset.tallest = String(height);
  const size = Math.min(
    stage.clientWidth / content.offsetWidth,
    stage.clientHeight / height,
  );
  content.style.transform = `scale(${size})`;
  return { size, goal: WIDGET_GOAL, least: WIDGET_LEAST };
}

/**
 * By how many pixels the text of a slide runs over.
 * @param {HTMLElement} body
 */
function excess(body) {
  const blocks = /** @type {HTMLElement[]} */ ([...body.querySelectorAll(".block:not(.stage)")]);
  const boxes = blocks.flatMap((block) => [block, ...block.querySelectorAll("blockquote, pre")]);
  const wide = boxes.map((box) => box.scrollWidth - box.clientWidth);
  const tall = blocks.map((block) => {
    const top = block.offsetTop - body.offsetTop;
    return Math.max(-top, top + block.offsetHeight - body.clientHeight);
  });
  return Math.max(0, ...wide, ...tall);
}

/**
 * Try a layout, and say what is wrong with it and how good it is.
 * @param {HTMLElement} body
 * @param {Layout} layout
 */
function judge(body, layout) {
  arrange(body, layout);
  const stages = childrenOf(body).filter((block) => block.matches(".stage"));
  const scales = stages.map((stage) => scaleInto(stage, body));
  const over = excess(body);
  let fault = "";
  if (scales.some(({ size, least }) => size < least)) {
    fault = "the text leaves too little room for the figure or widget";
  }
  if (over > 2) fault = `the text runs over by ${Math.round(over)} px`;
  // Below its goal a picture is worth a smaller font; above it, it only settles ties.
  const worth = scales.map(({ size, goal }) => 0.3 * size + Math.min(size - goal, 0));
  const score = Math.min(1, ...worth) + 0.015 * layout.font - (layout.wrapped ? 1 : 0);
  return { layout, fault, score: fault ? score - 10 - over : score };
}

/**
 * Give a slide its best layout. One that cannot fit gets the reason as `data-overflow`.
 * @param {HTMLElement} frame
 */
export function fit(frame) {
  const body = /** @type {HTMLElement | null} */ (frame.querySelector(":scope > .body"));
  let fault;
  if (body) {
    const stages = body.querySelectorAll(".stage");
    const hasText = body.querySelector(".block:not(.stage)") !== null;
    const canStandBeside = hasText && stages.length === 1 && stages[0].matches(".picture");
    // A widget is drawn narrow and magnified, unless it is so tall that nothing would be gained.
    for (const stage of body.querySelectorAll(".live")) {
      const tall = childrenOf(stage)[0].offsetHeight > body.clientHeight - 40;
      if (tall && !inUse()) stage.classList.add("wide");
    }
    const tried = [];
    if (stages.length === 0) {
      const sparse = judge(body, { font: SPARSE_FONT_SIZE, share: 0, wrapped: false });
      const used = childrenOf(body).reduce((sum, block) => sum + block.offsetHeight, 0);
      if (used < 0.75 * body.clientHeight) tried.push(sparse);
    }
    for (const font of FONT_SIZES) {
      for (const share of canStandBeside ? [0, ...PICTURE_SHARES] : [0]) {
        tried.push(judge(body, { font, share, wrapped: false }));
      }
      if (stages.length === 0 && !tried[tried.length - 1].fault) break;
    }
    tried.push(judge(body, { font: Math.min(...FONT_SIZES), share: 0, wrapped: true }));
    fault = judge(body, tried.reduce((a, b) => (b.score > a.score ? b : a)).layout).fault;
    if (fault) LAST_RESORTS.some((font) => !judge(body, { font, share: 0, wrapped: true }).fault);
  } else {
    const title = /** @type {HTMLElement} */ (frame.querySelector("h1, h2"));
    const tooBig = () => title.offsetHeight > 330 || title.scrollWidth > title.clientWidth;
    for (const size of [60, 52, 44, 36, 30]) {
      title.style.fontSize = `${size}px`;
      if (!tooBig()) break;
    }
    fault = tooBig() ? "the title is too long" : "";
  }
  if (fault) frame.dataset.overflow = fault;
  else delete frame.dataset.overflow;
}
