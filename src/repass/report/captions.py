"""What each figure shows. Findings are left to the verdicts, which are computed."""

from typing import Any

from repass.analysis.statements import SVRG_NOTE
from repass.report.theorems import CAPTIONS as THEOREM_CAPTIONS
from repass.report.wording import counted, percent

SMALL_GISETTE = "gisette-1k"
GISETTE_NOTE = "The GISETTE panel uses the 1,000-row test file alone; ./run uses all 7,000 rows."
SAG_NOTE = "With permutation SAG can fail to converge, which makes its curves ragged."


def gisette_note(settings: dict[str, Any]) -> str:
    return GISETTE_NOTE if SMALL_GISETTE in settings["lei2018"]["datasets"] else ""


def captions(settings: dict[str, Any]) -> dict[str, str]:
    """By the name of the figure."""
    theorems = {f"lei2018/{name}": caption for name, caption in THEOREM_CAPTIONS.items()}
    every = (
        _lei2018(settings) | theorems | _sweep(settings["wang2016"]) | _others(settings["wang2016"])
    )
    return {name: caption.strip() for name, caption in every.items()}


def _means(repeats: int) -> str:
    return f"Lines are means of {counted(repeats, 'repeat')}, with bands of one standard error."


def _lei2018(settings: dict[str, Any]) -> dict[str, str]:
    paper = settings["lei2018"]
    ending = (
        "Panels with a wide range have a log axis; if it shows 0, it is linear below its first "
        f"power of ten. {_means(paper['repeats'])} {gisette_note(settings)}"
    )
    return {
        "lei2018/figure1": "Mean hinge loss on the test set of unregularised SGD's suffix "
        f"average, with step {paper['step']:g}·t^(−θ) at iteration t. A curve that turns upwards "
        f"is overfitting. Each repeat holds out {percent(paper['test_share'], 0)} of the rows. "
        f"{ending}",
        "lei2018/figure1_error": "The runs of Figure 1, scored by the share of test rows that "
        f"they misclassify. The paper has no such figure. {ending}",
    }


def _sweep(paper: dict[str, Any]) -> dict[str, str]:
    means = _means(paper["repeats"])
    svrg = SVRG_NOTE if "svrg" in paper["solvers"] else ""
    unstable = "sag" in paper["solvers"] and "permutation" in paper["samplings"]
    sag = SAG_NOTE if unstable else ""
    ending = " ".join(filter(None, [means, sag, svrg]))
    clipped = "A row's panels share an axis, cut off above so that the differences can be seen."
    targets = (
        "The least budget T with which {} reaches a target test error, against c. The targets are "
        "the errors of c = 1 at the largest budgets where it fits, so a curve that dips below its "
        "right end saves time by using less data. Times are interpolated between the budgets that "
        "were run, so a curve that rests on the smallest may need less, and has no star. A gap is "
        f"a target not reached. {means}"
    )
    return {
        "wang2016/figure2": "Test error after T gradient evaluations on a sample of c·T rows. At "
        "c = 1 the sample is as large as the budget; further left, fewer rows are reused more "
        "often. Each point has its own best λ and step, and stars mark the best c. SGD is Pegasos. "
        f"{clipped} {ending}",
        "wang2016/figure3": targets.format("SDCA"),
        "wang2016/figure4": f"{targets.format('SAG')} {sag}",
        "wang2016/figure7": "Figure 2 at every budget T. A curve stops where the training pool "
        f"has fewer than c·T rows, and stars mark the best c. {clipped} {ending}",
    }


def _others(paper: dict[str, Any]) -> dict[str, str]:
    bound, epochs, example = (paper[f"figure{number}"] for number in (1, 5, 6))
    return {
        "wang2016/figure1": "The terms of the paper's bound at the best λ for each c, with "
        f"T = {bound['budget']:,}, dimension d = {bound['dimension']:,} and "
        f"‖w₀‖² = {bound['square_norm']:,g}. Estimation error is √(d/(cT)) and approximation error "
        "is λ‖w₀‖²/2. Optimisation error is 1/(λT) for SGD and exp(−T/(1/λ + cT)) for SDCA. SGD's "
        "best λ makes those last two terms equal. These are formulas, not measurements.",
        "wang2016/figure5": "SDCA's primal and dual suboptimality and their sum, the duality gap, "
        f"on one random subset of at most {epochs['rows']:,} rows of each dataset. The optimum is "
        f"certified by its duality gap. {_means(epochs['repeats'])} A band may be "
        "thinner than its line.",
        "wang2016/figure6": "One run of SDCA on the paper's constructed example, with "
        f"λ = {example['regularisation']:g}. (a, b) Suboptimality after each step, with a fresh "
        "order each epoch and with a fixed one. (c) The primal split into its loss and norm "
        "parts; the first steps lie above the axis. (d) The dual variables as each epoch ends.",
    }
