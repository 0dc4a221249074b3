"""Each paper's answer on one dataset, and what averaging does to the second."""

from textwrap import fill

from matplotlib.figure import Figure

from repass.report.folder import AVERAGING, OPTIMA, PASSES, Folder
from repass.report.item import Item
from repass.report.items.passes import risk_trends, theta_looks
from repass.report.layout import C_LABEL, c_axis, error_axis, where
from repass.report.style import band, literal, panels
from repass.wording import OUTPUTS, repeats_of


def _draw(folder: Folder) -> Figure:
    figure, (many, *outputs) = panels(3, height=2.5)
    passes, cells = folder.read(PASSES), folder.read(AVERAGING)
    rising = risk_trends(folder).sort_values("rise", kind="stable")["dataset"].iloc[-1]
    # The steep fall of the first pass would flatten any rise.
    passes = where(passes, dataset=rising).query("passes >= 1 or t == t.max()")
    for theta, look in theta_looks(passes).items():
        line = where(passes, theta=theta)
        band(many, line["passes"], line["hinge_risk"], line["hinge_stderr"], **look)
    many.set(xscale="log", xlabel="Passes", ylabel="Test hinge risk")
    many.set_title(literal(fill(f"(a) Many passes, {rising}", 36)))
    many.margins(y=0.1)
    many.legend(fontsize=8)

    paper = folder.recorded("settings")["wang2016"]
    dataset, budget = paper["datasets"][0], folder.shown_budget(paper["datasets"][0])
    sampling = "permutation" if "permutation" in paper["samplings"] else paper["samplings"][0]
    cells = where(cells, dataset=dataset, budget=budget, sampling=sampling)
    for axes, letter, (output, label) in zip(outputs, "bc", OUTPUTS.items(), strict=True):
        for solver, line in where(cells, output=output).groupby("solver", sort=False):
            facts = folder.facts(solver)
            look = {"color": facts.colour, "label": literal(f" {facts.label}")}  # "_a" would hide
            band(axes, line["c"], 100 * line["error"], 100 * line["stderr"], **look)
        axes.set_title(literal(fill(f"({letter}) {label.capitalize()}, {dataset}", 36)))
        axes.set_xlabel(C_LABEL)
        c_axis(axes)
    outputs[1].sharey(outputs[0])
    error_axis(outputs[0], cells, ["solver", "output"])
    outputs[0].set_ylabel(literal(f"Test {folder.metric} (%)"))
    figure.legend(*outputs[0].get_legend_handles_labels(), loc="outside upper right", ncols=6)
    figure.supxlabel(f"Means of {repeats_of(passes)} in (a), and of {repeats_of(cells)} in (b, c).")
    return figure


ITEMS = [
    Item(
        "beyond/overview",
        "Reusing rows, with and without averaging",
        300,
        (PASSES, AVERAGING, OPTIMA),
        lambda settings: settings.lei2018.datasets and settings.wang2016.datasets,
        _draw,
    )
]
