"""Each paper's answer on one dataset, and what averaging does to the second."""

from typing import Any

from matplotlib.figure import Figure

from repass.report.folder import AVERAGING, OPTIMA, PASSES, Folder
from repass.report.item import Item
from repass.report.items.passes import RISK, measured, risk_trends, theta_curves
from repass.report.items.recycling import error_axis, error_label, solver_curves
from repass.report.layout import C_LABEL, finish, panels, repeats_of, where
from repass.wording import OUTPUTS


def _draw(folder: Folder) -> Figure:
    paper = folder.recorded("settings")["wang2016"]
    dataset, budget = paper["datasets"][0], folder.shown_budget(paper["datasets"][0])
    sampling = "permutation" if "permutation" in paper["samplings"] else paper["samplings"][0]
    cells = where(folder.read(AVERAGING), dataset=dataset, budget=budget, sampling=sampling)
    rising = risk_trends(folder).sort_values("rise", kind="stable")["dataset"].iloc[-1]
    # The steep fall of the first pass would flatten any rise.
    passes = where(measured(folder, RISK), dataset=rising).query("passes >= 1 or t == t.max()")

    titles = [f"(b) Last iterate, {dataset}", f"(c) Tail average, {dataset}"]
    figure, (many, *outputs) = panels([f"(a) Many passes, {rising}", *titles])
    for axes, output in zip(outputs, OUTPUTS, strict=True):
        solver_curves(axes, folder, where(cells, output=output))
        error_axis(axes, cells, ["solver", "output"])
        axes.set(xlabel=C_LABEL, ylabel=error_label(folder))
    theta_curves(many, passes)
    many.set(xlabel="Passes", ylabel=RISK, ymargin=0.1)
    many.legend(fontsize=7.5, labelspacing=0.1, borderaxespad=0)
    note = f"Means of {repeats_of(passes)} in (a), and of {repeats_of(cells)} in (b, c)."
    return finish(figure, note=note)


def _has_both_papers(settings: Any) -> object:
    return settings.lei2018.datasets and settings.wang2016.datasets


TITLE, SOURCES = "Reusing rows, with and without averaging", (PASSES, AVERAGING, OPTIMA)
ITEMS = [Item("beyond/overview", TITLE, 300, SOURCES, _has_both_papers, _draw)]
