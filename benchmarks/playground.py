"""How long the playground takes to refit and redraw while one of 200 points is dragged.

Each sample runs from a pointer event through the refit, the drawing and the browser's style,
layout and paint on the main thread; the wait for the next frame is left out. The thread's CPU
time is given too: it suffers less on a busy machine, but also counts any further slices in which
the solver carries on before the next move. The peer is the same refit and redraw done in Python,
as a widget that computes in the kernel would have to. Before the drag, the dual value on the page
is compared with the peer's.
"""

import io
import re
import tempfile
import time
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from sklearn.metrics.pairwise import pairwise_kernels
from sklearn.svm import SVC

from svmcourse.plotting import plot_decision
from svmcourse.publish._browser import launch
from svmcourse.widgets import Playground
from svmcourse.widgets._bundle import JS, bundle

from .timing import agree, print_header, print_row

POINTS, MOVES = 200, 120
CASES: dict[str, dict[str, Any]] = {
    "Gaussian, moons": {"dataset": "moons", "kernel": "rbf", "C": 1},
    "Gaussian, overlapping, C = 100": {"dataset": "overlapping", "kernel": "rbf", "C": 100},
    "Gaussian, spirals, C = 10⁴": {"dataset": "spirals", "kernel": "rbf", "C": 1e4},
    "Linear, overlapping": {"dataset": "overlapping", "kernel": "linear", "C": 1},
    "Cubic, overlapping": {"dataset": "overlapping", "kernel": "poly", "C": 0.1},
}


def show(page: Any, widget: Playground) -> float:
    """Open the widget, and return the dual value at which it settles."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "playground.html")
        file.write_text(f"<!doctype html><meta charset=utf-8>{widget._static_html()}", "utf-8")
        page.goto(file.as_uri())
        page.wait_for_selector("[data-ready] [role=application]")
    page.wait_for_selector("[data-pending]", state="detached")
    return float(
        re.findall(r"Dual value\s*([\d.,]+)\s", page.inner_text("body"))[0].replace(",", "")
    )


def drag_times(page: Any, moves: int) -> np.ndarray:
    """Drag a point round a loop through both classes; give each frame's elapsed and CPU ms."""
    plot = page.wait_for_selector("[role=application]")
    page.evaluate(Path(__file__).with_suffix(".js").read_text(encoding="utf-8"))
    box = plot.bounding_box()
    page.mouse.move(*page.evaluate("firstPoint()"))
    page.mouse.down()
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})

    def cpu_time() -> float:
        metrics = session.send("Performance.getMetrics")["metrics"]
        return 1000 * next(item["value"] for item in metrics if item["name"] == "TaskDuration")

    times = []
    for angle in np.linspace(0, 2 * np.pi, moves):
        x = box["x"] + box["width"] * (0.55 + 0.25 * np.cos(angle))
        y = box["y"] + box["height"] * (0.45 + 0.25 * np.sin(angle))
        before = cpu_time()
        page.mouse.move(x, y)
        times.append((page.evaluate("window.frameTime"), cpu_time() - before))
    page.mouse.up()
    session.detach()
    return np.array(times).T


def in_python(points: np.ndarray, kernel: str, C: float) -> tuple[float, float]:
    """Refit with scikit-learn and redraw with Matplotlib; give the milliseconds and the dual."""
    X, y = points[:, :2], points[:, 2]
    options = {"gamma": 0.5 if kernel == "rbf" else 1, "coef0": 1, "degree": 3}
    start = time.perf_counter()
    model = SVC(kernel=kernel, C=C, **options).fit(X, y)
    figure = Figure()
    plot_decision(model, X, y, figure.subplots())
    figure.savefig(io.BytesIO(), format="png", dpi=100)
    elapsed = 1000 * (time.perf_counter() - start)
    K = pairwise_kernels(model.support_vectors_, metric=kernel, filter_params=True, **options)
    c = model.dual_coef_[0]
    return elapsed, np.abs(c).sum() - c @ K @ c / 2


def main(tiny: bool) -> None:
    size, moves, turns = (20, 2, 1) if tiny else (POINTS, MOVES, 3)
    print(f"One of {size} points, {moves} moves a case.\n")
    print_header("Case", "Median, ms", "p95, ms", "CPU p95, ms", "Python, ms", "Python / median")
    with launch() as browser:
        page = browser.new_page(viewport={"width": 724, "height": 900})
        sample = f"shape => {bundle(JS / 'math' / 'datasets.js')}.sample(shape, {size}, 1)"
        for name, case in list(CASES.items())[:: 3 if tiny else 1]:
            points = np.array(page.evaluate(sample, case["dataset"]))
            peer, dual = min(in_python(points, case["kernel"], case["C"]) for _ in range(turns))
            shown = show(page, Playground(points=points, **case))
            agree(name, "the duals", shown / dual - 1, 2e-4)  # the page shows five digits
            elapsed, cpu = drag_times(page, moves)
            times = *np.percentile(elapsed, [50, 95]), np.percentile(cpu, 95)
            cells = (f"{value:.1f}" for value in times)
            print_row(name, *cells, f"{peer:.0f}", f"{peer / times[0]:.0f}")
