/* A display formula that is wider than its place is broken into lines, which MathJax 3 does not do.
   The work is done on a copy of MathJax's MathML tree, where macros are already expanded. Only the
   drawing is replaced, so a screen reader still gets the formula as it was written. */

(() => {
  /** @typedef {any} Mml A node of MathJax's MathML tree. */
  /** @typedef {(nodes: Mml[]) => number} Ruler The width of a row of nodes. Lengths are in em. */

  const globals = /** @type {any} */ (window);
  // TeX's classes of atom, as MathJax numbers them.
  const [OPERATOR, BINARY, RELATION, OPEN, CLOSE, PUNCTUATION] = [1, 2, 3, 4, 5, 6];
  // What a line costs, and what is added for breaking at each kind of place.
  const COST = { line: 3, gap: 0, relation: 2, comma: 3, binary: 4, factor: 9, bracket: 8 };
  const INDENT = 1;
  const GROUPS = ["mrow", "TeXAtom", "mstyle", "menclose", "msqrt", "mfrac"];

  /** @type {(kind: string, children?: Mml[], attributes?: object) => Mml} */
  const make = (kind, children = [], attributes = {}) =>
    globals.MathJax.startup.document.mmlFactory.create(kind, attributes, children);

  /** @param {number} width */
  const space = (width) => make("mspace", [], { width: `${width}em` });

  /** @type {(node: Mml) => Mml} MathJax's own copy forgets the classes, which decide spacing. */
  function copy(node) {
    /** @type {(from: Mml, to: Mml) => Mml} */
    const classed = (from, to) => {
      if (from.getProperty("texClass") !== undefined) to.texClass = from.getProperty("texClass");
      from.childNodes.forEach((/** @type {Mml} */ child, /** @type {number} */ i) =>
        classed(child, to.childNodes[i]),
      );
      return to;
    };
    return classed(node, node.copy());
  }

  /** @type {(node: Mml) => Mml[]} A node's children, without the row that MathML implies. */
  const inside = (node) => (node.childNodes[0]?.isInferred ? node.childNodes[0] : node).childNodes;

  /** @type {(node: Mml) => number} The width of a space, and 0 for anything else. */
  function blank(node) {
    if (node.isKind("mspace")) return parseFloat(node.attributes.get("width")) || 0;
    if (node.isKind("mtext")) return node.getText().trim() ? 0 : 0.25;
    return node.isKind("mstyle") && inside(node).length === 1 ? blank(inside(node)[0]) : 0;
  }

  /** @type {(node: Mml) => number} */
  const classOf = (node) => (node.isEmbellished ? node.coreMO() : node).texClass;

  /**
   * What it costs to break between two nodes that are `gap` apart.
   * @type {(last: Mml, node: Mml, gap: number) => number}
   */
  function breakCost(last, node, gap) {
    const [before, own] = [classOf(last), classOf(node)];
    // A line does not end on something that awaits its argument.
    if ([OPERATOR, BINARY, RELATION, OPEN].includes(before)) return Infinity;
    if (gap >= 1) return last.isKind("mtext") ? COST.comma : COST.gap;
    if (own === RELATION) return COST.relation;
    if (own === BINARY) return COST.binary;
    if (own === CLOSE || own === PUNCTUATION) return Infinity;
    if (before === PUNCTUATION) return COST.comma;
    return own === OPERATOR || before === CLOSE || gap > 0 ? COST.factor : Infinity;
  }

  /**
   * Cut a row wherever a line may start. A piece after a \quad starts a clause.
   * @param {Mml[]} nodes
   */
  function pieces(nodes) {
    const found = [{ nodes: /** @type {Mml[]} */ ([]), cost: 0, clause: true }];
    let [depth, gap, last] = [0, 0, /** @type {Mml} */ (null)];
    for (const node of nodes) {
      const own = classOf(node);
      const cost = last && !blank(node) ? breakCost(last, node, gap) : Infinity;
      if (cost < Infinity) {
        // An empty symbol in front keeps a leading + or − binary.
        const opening = own === RELATION || own === BINARY ? [make("mi")] : [];
        found.push({ nodes: opening, cost: cost + COST.bracket * depth, clause: gap >= 1 });
      }
      found[found.length - 1].nodes.push(node);
      depth = Math.max(0, depth + Number(own === OPEN) - Number(own === CLOSE));
      [gap, last] = blank(node) ? [gap + blank(node), last] : [0, node];
    }
    return found;
  }

  /**
   * The cheapest way to set a row in lines. A line that sticks out costs more than any break.
   * @type {(nodes: Mml[], room: number, ruler: Ruler, hanging?: boolean) => Mml[][]}
   */
  function lines(nodes, room, ruler, hanging = false) {
    if (ruler(nodes) <= room) return [nodes];
    const parts = pieces(nodes);
    const widths = parts.map((part) => ruler(part.nodes));
    const best = [{ cost: 0, lines: /** @type {{nodes: Mml[], indent: number}[]} */ ([]) }];
    for (let end = 1; end <= parts.length; end++) {
      for (let start = 0; start < end; start++) {
        const [first, ...others] = parts.slice(start, end);
        const row = [first, ...others].flatMap((part) => part.nodes);
        while (row.length > 1 && blank(row[row.length - 1])) row.pop();
        const indent = start && (hanging || first.cost > COST.gap) ? INDENT : 0;
        const rough = widths.slice(start, end).reduce((sum, width) => sum + width);
        const spare = room - indent - (Math.abs(room - rough) < 4 ? ruler(row) : rough);
        const ragged = spare < 0 ? 100 * (1 - spare) : (spare / room) ** 2;
        const torn = others.some((part) => part.clause) && parts[end]?.clause === false;
        const cost = best[start].cost + first.cost + COST.line + ragged + (torn ? COST.binary : 0);
        if (best[end]?.cost <= cost) continue;
        best[end] = { cost, lines: [...best[start].lines, { nodes: row, indent }] };
      }
    }
    return best[parts.length].lines.map(({ nodes, indent }) => [
      space(indent),
      ...squeezed(nodes, room - indent, ruler),
    ]);
  }

  /** @type {(rows: Mml[][]) => Mml} */
  function stack(rows) {
    const table = rows.map((row) => make("mtr", [make("mtd", row.map(copy))]));
    return make("mtable", table, { columnalign: "left", displaystyle: true, rowspacing: "0.3em" });
  }

  /**
   * A row that has no place to break, with lines broken within its widest node.
   * @type {(nodes: Mml[], room: number, ruler: Ruler) => Mml[]}
   */
  function squeezed(nodes, room, ruler) {
    const excess = ruler(nodes) - room;
    if (excess <= 0) return nodes;
    const widths = nodes.map((node) => ruler([node]));
    const most = Math.max(...widths);
    const widest = nodes[widths.indexOf(most)];
    return nodes.map((node) => (node === widest ? narrowed(node, most - excess, ruler) : node));
  }

  /** @type {(node: Mml, room: number, ruler: Ruler) => Mml} */
  function narrowed(node, room, ruler) {
    if (node.isKind("mtable")) return unaligned(node, room, ruler);
    if (!GROUPS.includes(node.kind)) return node;
    const result = copy(node);
    const children = inside(node);
    /** @type {(row: Mml[], frame: number) => Mml} */
    const broken = (row, frame) => stack(lines(row, room - frame, ruler));
    if (node.isKind("mfrac")) {
      result.setChildren(children.map((child) => broken([child], 0.5)));
    } else {
      // What \left and \right made stays outside, and grows with the lines.
      const fences = node.getProperty("open") === undefined ? 0 : 1;
      const body = children.slice(fences, children.length - fences);
      const lined = broken(body, ruler([node]) - ruler(body) + 0.4 * fences);
      const ends = fences ? [children[0], children[children.length - 1]].map(copy) : [];
      result.setChildren(fences ? [ends[0], lined, ends[1]] : [lined]);
    }
    return ruler([result]) < ruler([node]) ? result : node;
  }

  /**
   * Aligned equations or cases, each set by itself. A matrix or a table keeps its columns.
   * @type {(table: Mml, room: number, ruler: Ruler) => Mml}
   */
  function unaligned(table, room, ruler) {
    const { attributes, childNodes: rows } = table;
    const single = rows.every(
      (/** @type {Mml} */ row) => row.childNodes.length === 1 + row.isKind("mlabeledtr"),
    );
    const aligned = /^(right (center )?left|left left$)/.test(attributes.get("columnalign"));
    if (!(single || aligned) || /solid|dashed/.test(attributes.get("columnlines"))) return table;
    const gaps = attributes.get("columnspacing").split(" ").map(parseFloat);
    return stack(
      rows.flatMap((/** @type {Mml} */ row) => {
        const cells = row.childNodes.map(inside);
        const tag = row.isKind("mlabeledtr") ? [space(1), ...cells.shift()] : [];
        const nodes = cells.flatMap((/** @type {Mml[]} */ cell, /** @type {number} */ i) =>
          i && (gaps[i - 1] ?? gaps.at(-1)) >= 1 ? [space(1), ...cell] : cell,
        );
        const continued = cells[0]?.length ? [] : [space(INDENT)];
        return lines([...continued, ...nodes, ...tag], room, ruler, true);
      }),
    );
  }

  /**
   * A formula's drawing for this room.
   * @param {any} item MathJax's record of the formula
   * @param {number} room in ex
   */
  function draw(item, room) {
    const { document: page, output } = globals.MathJax.startup;
    /** @param {Mml[]} nodes */
    const formula = (nodes) => {
      const root = make("math", nodes.map(copy), { display: "block" });
      root.setInheritedAttributes({}, true, 0, false);
      return Object.assign(Object.create(item), { root });
    };
    /** @type {Ruler} */
    const ruler = (nodes) => output.getBBox(formula(nodes), page).w;
    const rows = lines(inside(item.root), room * output.font.params.x_height, ruler);
    return output.typeset(formula([stack(rows)]), page).firstChild;
  }

  /** @type {WeakMap<Element, {whole: SVGSVGElement, width: number, room: number}>} */
  const states = new WeakMap();

  function fitFormulas() {
    for (const item of globals.MathJax.startup.document.math) {
      /** @type {HTMLElement} */
      const box = item.typesetRoot;
      const shown = box?.querySelector("svg");
      if (!item.display || !shown || !box.closest(".bd-article") || !box.clientWidth) continue;
      // MathJax gives sizes in ex, and the width of a formula with a \tag as its least width.
      const ex = shown.height.baseVal.value / shown.height.baseVal.valueInSpecifiedUnits;
      const width = parseFloat(shown.style.minWidth) || shown.width.baseVal.valueInSpecifiedUnits;
      const state = states.get(box) ?? { whole: shown, width, room: 0 };
      const place = /** @type {HTMLElement} */ (box.closest("div.math") ?? box);
      const room = place.clientWidth / ex;
      if (!ex || Math.abs(room - state.room) < 0.01) continue;
      states.set(box, { ...state, room });
      const drawing = state.width <= room ? state.whole : draw(item, room);
      drawing.setAttribute("aria-hidden", "true");
      box.style.minWidth = "";
      if (drawing !== shown) shown.replaceWith(drawing);
    }
  }

  window.addEventListener("load", async () => {
    if (!globals.MathJax?.startup) return;
    await globals.MathJax.startup.promise;
    fitFormulas();
    const observer = new ResizeObserver(() => requestAnimationFrame(fitFormulas));
    for (const article of document.querySelectorAll(".bd-article")) observer.observe(article);
  });
})();
