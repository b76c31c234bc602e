/** The playground's state in the page's address. docs/widgets.md defines the parameters. */
import { windowFor } from "../math/geometry.js";
import { decode, decodeView, encode, encodeView } from "./link.js";

/** @typedef {import("../math/geometry.js").View} View */
/** @typedef {import("./settings.js").Settings} Settings */
/**
 * The window on the plane.
 * @typedef {object} Viewer
 * @property {View} home the window of the playground's own samples
 * @property {() => View} now
 * @property {(view: View) => void} frame
 */

/** Web servers commonly refuse longer addresses; they never see the part from the `#`. */
const LONGEST_ADDRESS = 8000;
/** Stands in the query for a longer state, which is after the `#` or in the tab's storage. */
const LONG = "long";

/**
 * Brings the widget into view, and again once formulas have changed the height of the page.
 * @param {HTMLElement} root
 */
function scrollToWidget(root) {
  const scroll = () => root.closest(".presenting") ?? root.scrollIntoView({ behavior: "instant" });
  const settle = async () => {
    await /** @type {any} */ (window).MathJax?.startup?.promise;
    scroll();
  };
  if (document.readyState === "complete") settle();
  else addEventListener("load", settle);
}

/**
 * The `#` part of a link that opens on the widget: its slide in a deck, and none on a page.
 * @param {HTMLElement} root
 */
function placeOf(root) {
  const slides = [...document.querySelectorAll(".reveal .slides > section")];
  const number = slides.findIndex((slide) => slide.contains(root)) + 1;
  return number ? `#/${number}` : "";
}

/**
 * Reads the state from the address, and keeps it there.
 * @param {import("../core/widget.js").UI} ui
 * @param {string} opened the address at which the page was opened
 * @param {Viewer} viewer
 * @param {(message: string) => void} tell
 * @returns {() => string} a link to the present state
 */
export function followAddress(ui, opened, viewer, tell) {
  const settings = /** @type {Settings} */ (ui.state);
  const hosts = [...document.querySelectorAll('.svm-host[data-module="playground"]')];
  const index = hosts.findIndex((host) => host.contains(ui.root));
  const name = index > 0 ? `playground${index + 1}` : "playground";
  const [viewName, storeKey] = [`${name}-view`, `svmcourse ${location.pathname} ${name}`];
  const afterHash = new RegExp(`/${name}=(.*)`);

  const { x, y } = viewer.home;
  const atHome = windowFor(settings.points, x, y).x === x;
  /** The window that a link with no view opens. */
  const usualView = () => windowFor(settings.points, x, y, atHome ? 0 : undefined);
  const present = () => {
    const view = encodeView(viewer.now());
    return { text: encode(settings), view: view === encodeView(usualView()) ? "" : view };
  };

  /** @type {(state: {text: string, view: string}, hash: string) => string} */
  const address = ({ text, view }, hash) => {
    const url = new URL(location.href);
    const others = url.search
      .slice(1)
      .split("&")
      .filter((part) => part && ![name, viewName].includes(part.split("=")[0]));
    // The view stands first, so that a link cut anywhere is seen to be cut.
    const own = [view && `${viewName}=${view}`, text && `${name}=${text}`].filter(Boolean);
    return Object.assign(url, { search: [...others, ...own].join("&"), hash }).href;
  };
  const isLong = () => address(present(), "").length > LONGEST_ADDRESS;
  const link = () => {
    const [state, place] = [present(), placeOf(ui.root)];
    if (!isLong()) return address(state, place);
    return address({ ...state, text: LONG }, `${place}/${name}=${state.text}`);
  };

  const original = encode(settings);
  let [written, timer] = [original, 0];
  const write = () => {
    // A page in a sandboxed frame has no address to keep.
    if (encode(settings) === written || !/^(https?|file):$/.test(location.protocol)) return;
    const [state, hash] = [present(), location.hash.replace(afterHash, "").replace(/^#$/, "")];
    written = state.text;
    let url = address(state, hash);
    if (state.text === original) url = address({ text: "", view: "" }, hash);
    else if (isLong()) {
      try {
        sessionStorage.setItem(storeKey, state.text);
        url = address({ ...state, text: LONG }, hash);
      } catch {
        url = link();
      }
    }
    history.replaceState(history.state, "", url);
  };

  /** @param {URL} url */
  const read = ({ searchParams, hash }) => {
    const [given, view] = [searchParams.get(name), searchParams.get(viewName)];
    if (given === null) return;
    try {
      const text =
        given === LONG ? (hash.match(afterHash)?.[1] ?? sessionStorage.getItem(storeKey)) : given;
      if (text === null) {
        throw new Error("its points are too many for an address, and need the button Copy link");
      }
      const [state, chosen] = [decode(text), view === null ? null : decodeView(view)];
      ui.change(state);
      viewer.frame(chosen ?? usualView());
      written = "";
    } catch (error) {
      const reason = /** @type {Error} */ (error).message;
      ui.reset();
      written = original;
      tell(`This link could not be read: ${reason}. The page's own example is shown instead.`);
    }
    const visit = /** @type {PerformanceNavigationTiming} */ (
      performance.getEntriesByType("navigation")[0]
    );
    const anchored = hash !== "" && !hash.startsWith("#/");
    if (afterHash.test(hash) || (visit.type === "navigate" && !anchored)) scrollToWidget(ui.root);
  };

  read(new URL(opened));
  // Back and Forward bring back an earlier address, and a long link may differ only after its `#`.
  addEventListener("popstate", () => {
    written = "";
    if (afterHash.test(location.hash)) read(new URL(location.href));
    ui.redraw();
  });
  // Browsers limit how often a page may rewrite its address.
  ui.after.push(() => {
    clearTimeout(timer);
    timer = setTimeout(write, 250);
  });
  return link;
}
