"""lei2018's theorems as measured, and the figure on the mirror map."""

from functools import partial

from matplotlib.figure import Figure

from repass.report.folder import Folder
from repass.report.item import Item, synthetic
from repass.report.layout import SHADED, band, finish, means_of, panels, repeats_of
from repass.report.style import shades
from repass.solvers.pegasos import Pegasos

GEOMETRY = "lei2018/geometry.csv"
AXES = {  # each quantity's labels, for x if it is not the theorem's count of steps, and for y
    "largest square norm": ("", r"$\max_{t \leq T}\ \|w_t\|^2$"),
    "control": ("", r"$\max_{t \leq T}\ \|w_t\|^2$"),
    "excess objective": ("", "Excess objective"),
    "square distance": ("", r"$\|w_t - w^{\!*}\!\|_p^2$"),
    "risk by passes": ("Passes", "Excess test risk"),
    "risk by rows": ("Training rows $n$", "Excess test risk"),
}
DARK, MIDDLE, LIGHT = shades(Pegasos.facts.colour, 3)  # every method here is a kind of SGD
LINES: dict[str, dict] = {
    "q99": {"label": "99% quantile", "color": DARK},
    "q90": {"label": "90% quantile", "color": MIDDLE, "ls": "-."},
    "median": {"label": "median", "color": LIGHT},
    "bound": {"label": "bound's slope", "color": "black", "ls": "--"},
    "reference": {"label": "‖w*‖²", "ls": ":"},
}
PLAIN = {"lw": 3.2, "alpha": 0.45}  # wide and pale, so that a curve on top hides none of it


def _geometry(folder: Folder) -> Figure:
    frame = folder.read(GEOMETRY)
    widest, last = frame["features"].max(), frame["t"].max()
    titles = [f"{widest:,} features", f"After {last:,} rows"]
    figure, (by_rows, by_width) = panels(titles, sharey=True)
    by_p = frame.groupby("p", sort=False)
    for colour, (p, own) in zip(shades(MIDDLE, len(by_p))[::-1], by_p, strict=True):
        for penalised, method in own.groupby(own["l1"] > 0):
            label = f"$p$ = {p:g}" + (r" with $\ell_1$" if penalised else "")
            line = {"color": colour, "label": label} | ({"ls": "--"} if penalised else PLAIN)
            path, ends = method[method["features"] == widest], method[method["t"] == last]
            band(by_rows, path["t"], path["risk"], path["stderr"], **line)
            band(by_width, ends["features"], ends["risk"], ends["stderr"], **line)
            edges = ends[ends[["l1_edge", "step_edge"]].isin(["low", "high"]).any(axis=1)]
            by_width.plot(edges["features"], edges["risk"], "x", color=colour, markersize=6)
    by_rows.set(xlabel="Rows seen", xscale="log", yscale="log")
    by_width.set(xlabel="Features", xscale="log")
    return finish(figure, "", "Excess risk", f"{means_of(frame)} Crosses: at the edge of a grid.")


def _quantiles(source: str, columns: int, steps: str, folder: Folder) -> Figure:
    """A panel for each quantity and case. Those of a quantity share their y axis."""
    frame = folder.read(source)
    curves = list(frame.groupby(["quantity", "case"], sort=False))
    titles = ["Flat minimum, " * (quantity == "control") + case for (quantity, case), _ in curves]
    figure, every = panels(titles, columns)
    first: dict = {}
    for axes, ((quantity, _), curve) in zip(every, curves, strict=True):
        if first.setdefault(quantity, axes) is not axes:
            axes.sharey(first[quantity])
        for column, look in LINES.items():
            if (curve[column] > 0).any():
                axes.plot(curve["x"], curve[column], **look)
        if len(window := curve.dropna(subset="bound")["x"]):
            axes.axvspan(window.min(), window.max(), **SHADED)
        x_label, y_label = AXES[quantity]
        axes.set(xscale="log", yscale="log", xlabel=x_label or steps, ylabel=y_label)
    note = f"Lines: quantiles of {repeats_of(frame)}. Shaded: where slopes are fitted."
    return finish(figure, note=note)


def _item(number: int, subject: str, columns: int, steps: str = "Steps $T$") -> Item:
    name, title = f"lei2018/theorem{number}", f"Theorem {number}: {subject}"
    draw = partial(_quantiles, f"{name}.csv", columns, steps)
    return Item(name, title, 120 + number, (f"{name}.csv",), synthetic, draw)


ITEMS = [
    _item(3, "the iterates stay bounded", 4),
    _item(4, "the rate for convex objectives", 3),
    _item(8, "the rate for strongly convex objectives", 2, "$t + t_0$"),
    _item(10, "kernel SGD over many passes", 3),
    Item("lei2018/geometry", "Why the mirror map matters", 160, (GEOMETRY,), synthetic, _geometry),
]
