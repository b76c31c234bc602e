"""Open a page in Chromium and list what is wrong with it."""

from contextlib import contextmanager
from pathlib import Path
from urllib.parse import unquote, urlencode

from svmcourse.publish._browser import settle
from svmcourse.publish.slides.html import READY

DESKTOP = {"width": 1400, "height": 900}
PHONE = {"width": 390, "height": 844}
SMALL_PHONE = {"width": 375, "height": 667}
AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"

_FORMULAS = r"""() => {
    const root = document.querySelector(".bd-article") ?? document.body;
    const faults = [];
    const errors = "[data-mml-node=merror], [data-mjx-error], [data-mml-node=mtext][fill=red]";
    for (const node of root.querySelectorAll(errors)) {
        const formula = node.closest("mjx-container").textContent.slice(0, 80);
        faults.push(`${node.dataset.mjxError ?? "unknown command"}: ${formula}`);
    }
    const verbatim = "pre, code, dt.sig, script, style, noscript, textarea, mjx-container";
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
        const { parentElement, data } = walker.currentNode;
        if (parentElement.closest(verbatim)) continue;
        if (/\$(?!\d)|\\[([]|\\[a-zA-Z]{2,}/.test(data)) faults.push(data.trim().slice(0, 100));
    }
    return faults;
}"""

# Whatever sticks out of the window or scrolls in a box, unless it lies in a formula or in code.
_SIDEWAYS = """() => {
    const width = document.documentElement.clientWidth;
    const scrolls = (node) => node.scrollWidth > node.clientWidth + 1
        && /auto|scroll/.test(getComputedStyle(node).overflowX)
        && !node.matches("pre, div.math, mjx-container");
    const wide = [...document.querySelectorAll(".bd-article *")].filter((node) =>
        !node.parentElement.closest("pre, div.math, svg, mjx-container") && node.checkVisibility()
        && (node.getBoundingClientRect().right > width + 1 || scrolls(node)));
    const faults = wide.slice(0, 3).map((node) =>
        `${node.localName}.${node.getAttribute("class")}: ${node.textContent.slice(0, 50)}`);
    const over = document.documentElement.scrollWidth - width;
    return over > 1 ? [`the page is ${over} px too wide`, ...faults] : faults;
}"""

# Figures are drawn at twice their size, at 100 dots an inch. Tick labels have 12 points, but the
# check is for text of 10.5 points, so it holds ticks to 8.6 px and leaves room for smaller labels.
_ILLEGIBLE = """async () => {
    const pictures = [...document.querySelectorAll(".svm-figure[id] img")];
    await Promise.allSettled(pictures.map((picture) => picture.decode()));
    const labels = (picture) => 10.5 / 0.72 * 2 * picture.clientWidth / picture.naturalWidth;
    return [
        ...pictures.filter((picture) => labels(picture) < 7.5).map((picture) =>
            `${picture.closest("figure").id} has labels of ${labels(picture).toFixed(1)} px`),
        ...[...document.querySelectorAll(".bd-article div.math")]
            .filter((formula) => formula.scrollWidth > formula.clientWidth + 1)
            .map((formula) => `a formula needs a swipe: ${formula.textContent.slice(0, 60)}`),
    ];
}"""

# axe's time goes by the number of nodes, most of which are glyphs, which it excludes, and tokens of
# code. One token is kept for each class in each kind of surrounding, which covers every colour.
_THINNED = """() => {
    document.querySelectorAll("mjx-container > svg, mjx-assistive-mml")
        .forEach((formula) => formula.replaceChildren());
    const place = (node) => node ? `${place(node.parentElement)} ${node.className}` : "";
    const seen = new Set();
    for (const code of document.querySelectorAll(".highlight pre")) {
        const around = place(code);
        for (const token of code.querySelectorAll(":scope > span")) {
            const kind = `${around} ${token.className}`;
            if (seen.has(kind)) token.replaceWith(...token.childNodes);
            seen.add(kind);
        }
        code.normalize();
    }
}"""

_AXE = """async (options) => {
    const { violations } = await axe.run({ exclude: ["mjx-container"] },
        { resultTypes: ["violations"], preload: false, ...options });
    return violations.filter(({ impact }) => ["serious", "critical"].includes(impact))
        .map(({ id, nodes }) => `${id} (${nodes.length}): ${nodes[0].html.slice(0, 160)} `
            + nodes[0].failureSummary.replace(/\\s+/g, " ").slice(0, 240));
}"""


@contextmanager
def opened(browser, address, *, within, viewport=DESKTOP, **options):
    """Yield a drawn page and the growing list of its errors and requests beyond `within`."""
    faults = []

    def route(route):
        faults.append(f"outside request: {route.request.url}")
        route.abort()

    with browser.new_context(viewport=viewport, reduced_motion="reduce", **options) as context:
        context.set_default_timeout(120_000)
        context.route(lambda url: not url.startswith((within, "blob:", "data:")), route)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(f"script error: {error}"))
        page.on("console", lambda m: m.type == "error" and faults.append(f"console: {m.text}"))
        page.goto(address)
        if page.evaluate("!!document.querySelector('.reveal')"):
            page.wait_for_function(READY)
        else:
            page.wait_for_function("!document.querySelector('.svm-host:not(:has([data-ready]))')")
        settle(page)
        yield page, faults


def unfold(page):
    """Open every solution, hint and folded cell, and have each form give a verdict."""
    page.evaluate(
        """() => {
            const all = (selector) => document.querySelectorAll(selector);
            all(".svm-solution, .svm-code, .svm-hints details").forEach((d) => d.open = true);
            all(".svm-answer input").forEach((field) => field.value = "7");
            all(".svm-answer").forEach((form) => form.requestSubmit());
        }"""
    )
    next_frame(page)


def next_frame(page):
    page.evaluate("new Promise((go) => requestAnimationFrame(() => requestAnimationFrame(go)))")


def unrendered_formulas(page):
    return [f"formula: {fault}" for fault in page.evaluate(_FORMULAS)]


def sideways_scroll(page):
    """Narrow the window to a phone's, and leave it so."""
    page.set_viewport_size(PHONE)
    next_frame(page)
    page.wait_for_timeout(100)
    return [f"at 390 px: {fault}" for fault in page.evaluate(_SIDEWAYS)]


def illegible_on_a_phone(page):
    """Narrow the window to a small phone's, and list tiny figures and formulas that stick out."""
    page.set_viewport_size(SMALL_PHONE)
    next_frame(page)
    next_frame(page)
    return [f"at 375 px: {fault}" for fault in page.evaluate(_ILLEGIBLE)]


def search_results(page, root, query):
    """The link, title and excerpt of each result that the search page shows."""
    page.goto(f"{root}search.html?{urlencode({'q': query})}")
    page.locator("#search-results [role=status]:not(:empty)").wait_for()
    found = page.locator("ul.search li").evaluate_all(
        "(items) => items.map((item) => [item.firstChild.href, item.firstChild.textContent, "
        "item.lastChild.textContent])"
    )
    return [(unquote(link.removeprefix(root)), title, text) for link, title, text in found]


def accessibility_faults(page):
    """What axe-core finds serious or critical: all rules when light, and colours when dark."""
    page.evaluate(AXE.read_text(encoding="utf-8"))
    page.evaluate(_THINNED)
    page.add_style_tag(content="*, ::before, ::after { transition: none !important; }")
    faults = []
    colours = {"runOnly": ["color-contrast", "link-in-text-block"]}
    for theme, options in (("dark", colours), ("light", {})):
        page.evaluate("(theme) => document.documentElement.dataset.theme = theme", theme)
        next_frame(page)
        faults += [f"axe, {theme}: {fault}" for fault in page.evaluate(_AXE, options)]
    return faults


_STATE = """(widget) => ({
    text: widget.innerText,
    picture: [...widget.querySelectorAll("svg, canvas, table")]
        .map((part) => part.toDataURL?.() ?? part.outerHTML).join(),
})"""

_KEYS = {"range": ("Home", "End"), "select-one": ("ArrowDown",), "plot": ("Shift+ArrowLeft",)}


def dead_widgets(page, scope):
    """The widgets on which no control, worked by keyboard, changes text and picture."""
    dead = []
    for widget in scope.locator(".svm-widget").all():
        controls = [
            *widget.locator("input[type=range]:visible:enabled").all(),
            *widget.locator("[role=application]:visible").all(),
            *widget.locator(":is(select, button, input[type=radio]):visible:enabled").all(),
        ]
        if not any(_responds(page, widget, control) for control in controls[:10]):
            dead.append(f"widget does not respond: {widget.inner_text()[:60]!r}")
    return dead


def _responds(page, widget, control):
    before = widget.evaluate(_STATE)
    kind = control.evaluate("(control) => control.type ?? 'plot'")
    for key in _KEYS.get(kind, ("Space",)):
        control.press(key)
        for _ in range(10):
            next_frame(page)
            after = widget.evaluate(_STATE)
            redrawn = after["picture"] != before["picture"] or not before["picture"]
            if redrawn and after["text"] != before["text"]:
                return True
    return False
