"""lei2018's theorems as measured, and the figure on the mirror map."""

import re
from collections.abc import Callable
from functools import partial

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import NullFormatter

from repass.report.item import Item, synthetic
from repass.report.layout import decimal_log_ticks
from repass.report.style import GREY, band, panels, shades, top_legend
from repass.solvers.pegasos import Pegasos
from repass.wording import repeats_of

_NORM, _EXCESS = r"$\max_{t \leq T}\ \|w_t\|^2$", r"$\phi(\bar{w}_T) - \phi(w^{\!*}\!)$"
_STRONGLY_CONVEX = {
    "square distance": ("$t + t_0$", r"$\|w_t - w^{\!*}\!\|_p^2$"),
    "excess objective": ("$t + t_0$", r"$\phi(\bar{w}_t) - \phi(w^{\!*}\!)$"),
}
_KERNEL = {
    "risk by passes": ("Passes", "Excess test risk"),
    "risk by rows": ("Training rows $n$", "Excess test risk"),
}
_DARK, _MIDDLE, _LIGHT = shades(Pegasos.facts.colour, 3)  # every method here is a kind of SGD
_PLAIN: dict = {"lw": 3.2, "alpha": 0.45}  # wide and pale, so that a curve on top hides none of it
_PENALISED: dict = {"ls": "--"}
_LINES = (
    ("q99", "99% quantile", _DARK, "-"),
    ("q90", "90% quantile", _MIDDLE, "-."),
    ("median", "median", _LIGHT, "-"),
)


def _geometry(frame: pd.DataFrame) -> Figure:
    figure, (by_rows, by_width) = panels(2, height=2.4)
    by_rows.sharey(by_width)
    widest, last = frame["features"].max(), frame["t"].max()
    by_p = frame.groupby("p", sort=False)
    for colour, (p, own) in zip(shades(_MIDDLE, len(by_p))[::-1], by_p, strict=True):
        for penalised, method in own.groupby(own["l1"] > 0):
            label = f"$p$ = {p:g}" + (r" with $\ell_1$" if penalised else "")
            line = {"color": colour, "label": label} | (_PENALISED if penalised else _PLAIN)
            path, ends = method[method["features"] == widest], method[method["t"] == last]
            band(by_rows, path["t"], path["risk"], path["stderr"], **line)
            band(by_width, ends["features"], ends["risk"], ends["stderr"], **line)
            edges = ends[ends[["l1_edge", "step_edge"]].isin(["low", "high"]).any(axis=1)]
            by_width.plot(edges["features"], edges["risk"], "x", color=colour, markersize=6)
    shared = {"xscale": "log", "yscale": "log", "ylabel": "Excess risk"}
    by_rows.set(title=f"{widest:,} features", xlabel="Rows seen", **shared)
    by_width.set(title=f"After {last:,} rows", xlabel="Features", **shared)
    figure.supxlabel(
        f"Lines: means of {repeats_of(frame)}. Bands: ± one standard error. "
        "Crosses: tuned to the edge of a grid."
    )
    top_legend(figure)
    return figure


def _quantiles(frame: pd.DataFrame, labels: dict[str, tuple[str, str]], columns: int) -> Figure:
    """A panel for each quantity and case. `labels` has each quantity's two axis labels."""
    curves = frame.groupby(["quantity", "case"], sort=False)
    figure, grid = panels(curves.ngroups, columns)
    first: dict[str, Axes] = {}
    for index, (axes, ((quantity, case), curve)) in enumerate(zip(grid, curves, strict=True)):
        if first.setdefault(quantity, axes) is not axes:
            axes.sharey(first[quantity])
        for column, label, colour, dashes in _LINES:
            axes.plot(curve["x"], curve[column], dashes, color=colour, label=label)
        window = curve.dropna(subset="bound")
        if len(window):
            axes.plot(window["x"], window["bound"], "--", color="black", label="bound's slope")
            axes.axvspan(window["x"].min(), window["x"].max(), color=GREY, alpha=0.12, lw=0)
        if (curve["reference"] > 0).any():
            axes.plot(curve["x"], curve["reference"], ":", color=GREY, label=r"$\|w^{\!*}\!\|^2$")
        xlabel, ylabel = labels[quantity]
        title = ("Flat minimum, " if quantity == "control" else "") + _italic(case)
        axes.set(title=title, xscale="log", yscale="log", xlabel=xlabel)
        axes.xaxis.set_minor_formatter(NullFormatter())
        if index % columns == 0 or first[quantity] is axes or len(labels) == columns:
            axes.set_ylabel(ylabel)
    for axes in first.values():
        low, high = axes.get_ylim()
        if high < 100 * low:
            decimal_log_ticks(axes)
    figure.supxlabel(f"Lines: quantiles of {repeats_of(frame)}. Shaded: where slopes are fitted.")
    top_legend(figure)
    return figure


def _theorem3(frame: pd.DataFrame) -> Figure:
    labels = dict.fromkeys(["largest square norm", "control"], ("Steps $T$", _NORM))
    return _quantiles(frame, labels, columns=4)


def _italic(case: str) -> str:
    """A case such as "p = 2, t₀ = 1,366", with its symbols set as mathematics."""
    symbols = {"θ": r"\theta", "β": r"\beta", "t₀": "t_0", "T*": r"T^{\!*}\!"}
    return re.sub(r"t₀|T\*|[θβTpn]", lambda match: f"${symbols.get(match[0], match[0])}$", case)


def _theorem10(frame: pd.DataFrame) -> Figure:
    return _quantiles(frame, _KERNEL, columns=frame["case"].nunique() // 2)


def _item(name: str, title: str, place: int, draw: Callable) -> Item:
    path, source = f"lei2018/{name}", f"lei2018/{name}.csv"
    return Item(path, title, place, (source,), synthetic, lambda folder: draw(folder.read(source)))


_theorem4 = partial(_quantiles, labels={"excess objective": ("Steps $T$", _EXCESS)}, columns=3)
_theorem8 = partial(_quantiles, labels=_STRONGLY_CONVEX, columns=2)
ITEMS = [
    _item("theorem3", "Theorem 3: the iterates stay bounded", 120, _theorem3),
    _item("theorem4", "Theorem 4: the rate for convex objectives", 130, _theorem4),
    _item("theorem8", "Theorem 8: the rate for strongly convex objectives", 140, _theorem8),
    _item("theorem10", "Theorem 10: kernel SGD over many passes", 150, _theorem10),
    _item("geometry", "Why the mirror map matters", 160, _geometry),
]
