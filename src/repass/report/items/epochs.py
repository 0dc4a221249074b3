"""wang2016's Figures 5 and 6: SDCA inside an epoch, and the λ that it says is best there."""

from matplotlib.figure import Figure

from repass.report.folder import DATASETS, Folder
from repass.report.item import Item, swept, synthetic
from repass.report.layout import SHADED, band, facets, finish, means_of, panels, where
from repass.report.style import shades
from repass.solvers.sdca import SDCA

EPOCHS, TUNING = "wang2016/figure5.csv", "wang2016/best_lambda.csv"
EXAMPLE = "wang2016/figure6.csv", "wang2016/figure6_duals.csv"
DARK, BLUE, LIGHT = shades(SDCA.facts.colour, 3)
QUANTITIES: dict[str, dict] = {
    "primal": {"label": "primal suboptimality", "color": DARK, "zorder": 3},
    "dual": {"label": "dual suboptimality", "color": LIGHT, "ls": "--"},
    "gap": {"label": "duality gap", "ls": ":", "zorder": 4},
}
PARTS: dict[str, dict] = {
    "objective": {"label": "primal $P$", "color": DARK},
    "norm": {"label": r"norm part $\lambda\|w\|^2/2$", "color": BLUE, "ls": "--"},
    "loss": {"label": "loss part", "color": LIGHT, "ls": "-."},
    "optimum": {"label": "optimum", "ls": ":"},
}
FAINT = {"lw": 0.6, "alpha": 0.4, "zorder": 2, "label": None}


def _inside_epochs(folder: Folder) -> Figure:
    frame = folder.read(EPOCHS).sort_values("lambda", ascending=False, kind="stable")
    frame["case"] = frame["lambda"].map("λ = {:g}, ".format) + frame["sampling"]
    cases = {case: case for case in frame["case"]}
    figure, every = facets(frame, dataset=folder.titles("wang2016"), case=cases)
    for axes, line, _ in every:
        axes.set_yscale("log", nonpositive="mask")
        for quantity, look in QUANTITIES.items():
            band(axes, line["epochs"], line[quantity], line[f"{quantity}_stderr"], **look)
        axes.locator_params("x", nbins=6, integer=True)
    return finish(figure, "Epochs", "Suboptimality", means_of(frame))


def _example(folder: Folder) -> Figure:
    steps, duals = map(folder.read, EXAMPLE)
    titles = ["(a) Convergence, permutation", "(b) Convergence, cyclic"]
    titles += ["(c) The primal's two parts, cyclic", "(d) Dual variables after each epoch, cyclic"]
    figure, (first, second, parts, variables) = panels(titles, 2)
    second.sharey(first)
    shuffled, cyclic = (where(steps, sampling=name) for name in ("permutation", "cyclic"))
    for axes, line in ((first, shuffled), (second, cyclic)):
        axes.set(xlabel="Epochs", ylabel="Suboptimality")
        axes.set_yscale("log", nonpositive="mask")
        epochs, has_means = line["epochs"], line["repeats"].max() > 0
        for name, look in QUANTITIES.items():
            axes.plot(epochs, line[name], **(look | FAINT if has_means else look))
            if has_means:
                band(axes, epochs, line[f"mean_{name}"], line[f"mean_{name}_stderr"], **look)
        axes.legend(loc="lower left")

    for name, look in PARTS.items():
        parts.plot(cyclic["epochs"], cyclic[name], **look)
    top = 2.6 * cyclic["optimum"].max()  # the first steps would hide the late rise
    parts.set(xlabel="Epochs", ylabel="Value", ylim=(0, top))
    parts.legend(loc="upper right")

    by_epoch = duals.groupby("epoch")
    for (epoch, line), colour in zip(by_epoch, shades(BLUE, len(by_epoch)), strict=True):
        variables.plot("row", "alpha", ".-", data=line, color=colour, label=f"epoch {epoch}")
    variables.plot(line["row"], line["optimum"], **PARTS["optimum"])
    variables.set(xlabel="Row $i$, in the order of the updates", ylabel=r"$\alpha_i$")
    variables.legend(loc="upper right", ncols=2)
    return figure


def _best_lambda(folder: Folder) -> Figure:
    frame, claimed = folder.read(TUNING), folder.recorded("settings")["claims"]["W12"]
    rows = frame.groupby("dataset")["rows"].first()
    titles = folder.titles("wang2016")
    titles = {name: f"{title}, {rows[name]:,} rows" for name, title in titles.items()}
    figure, panels = facets(frame, 3, dataset=titles)
    for axes, line, _ in panels:
        axes.axvspan(claimed["low"], claimed["high"], **SHADED)
        band(axes, line["lambda"], 100 * line["error"], 100 * line["stderr"], marker=".")
        axes.set_xscale("log")
    return finish(figure, "λ", "Test misclassification rate (%)", means_of(frame))


TITLE5 = "Wang et al.'s Figure 5: SDCA inside an epoch"
TITLE6 = "Wang et al.'s Figure 6: The synthetic example"
TITLE_TUNING = "The best strength of the regulariser"
ITEMS = [
    Item("wang2016/figure5", TITLE5, 250, (EPOCHS, DATASETS), swept(), _inside_epochs),
    Item("wang2016/figure6", TITLE6, 260, EXAMPLE, synthetic, _example),
    Item("wang2016/best_lambda", TITLE_TUNING, 295, (TUNING, DATASETS), swept(), _best_lambda),
]
