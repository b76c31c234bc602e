/** Runs a widget on a page with no Jupyter, by standing in for the widget's model. */

/**
 * @param {Record<string, unknown>} state
 * @returns {import("./widget.js").Model}
 */
function localModel(state) {
  /** @type {Set<() => void>} */
  const listeners = new Set();
  return {
    address: location.href,
    get: (key) => state[key],
    set(key, value) {
      state[key] = value;
      for (const listener of listeners) listener();
    },
    save_changes() {},
    on: (_, listener) => listeners.add(listener),
    off: (_, listener) => listeners.delete(listener),
  };
}

/**
 * Renders the widget whose state and module stand, as JSON, just before `script`.
 * @param {HTMLElement} script
 */
export async function mount(script) {
  const { state, module } = JSON.parse(script.previousElementSibling?.textContent ?? "");
  // Before anything is awaited, since a deck rewrites the address when it starts.
  const model = localModel(state);
  // A page of the site saves and restores a quiz's answers through this.
  Object.assign(script.parentElement ?? {}, { model });
  const url = URL.createObjectURL(new Blob([module], { type: "text/javascript" }));
  const widget = (await import(url)).default;
  URL.revokeObjectURL(url);
  widget.render({ model, el: script.parentElement });
}
