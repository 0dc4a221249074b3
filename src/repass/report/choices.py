"""Our choices where the papers are silent. docs/protocol.md shows the same table.

Numbers that a setting controls are left to the setting, so the wording holds for any run.
"""

from typing import NamedTuple

from repass.report.content import Code, Table


class Choice(NamedTuple):
    choice: str
    reason: str
    setting: str = ""


CHOICES = {
    "Both papers": [
        Choice(
            "A dataset is all its files pooled. Each repeat splits it afresh at random, and all "
            "configurations share that split.",
            "Repeats then vary the test set as well as the sample, and differences between "
            "configurations are paired.",
            "seed",
        ),
        Choice(
            "Features are used as LIBSVM ships them, with no row normalisation and no intercept.",
            "Neither paper mentions either, and unnormalised rows are what fill the axes of "
            "lei2018's Figure 1.",
        ),
        Choice(
            "svmguide1's columns are scaled to [−1, 1].",
            "It alone ships with raw columns of very different sizes.",
        ),
        Choice(
            "A score of exactly 0 predicts the negative class.",
            "Some rows have no features. Counting them all as wrong would swamp w8a's error.",
        ),
        Choice(
            "Figures and tables select on the test error, as wang2016 does. Verdicts and advice "
            "select on half of the repeats, measure on the other half, and swap.",
            "The least of hundreds of noisy means is too low, and would show a gain where there "
            "is none.",
        ),
        Choice(
            "Each claim has a rule and a margin, fixed after a pilot and before the full run.",
            "The papers state their findings in words, and a verdict needs a test that can fail.",
            "claims",
        ),
    ],
    "lei2018": [
        Choice(
            "Figure 1's test error is the mean hinge loss. A companion figure gives the "
            "misclassification rate.",
            "The paper's axes run far above 1, which a rate cannot.",
        ),
        Choice(
            "A fixed share of the rows is held out for testing.",
            "The paper's main text gives no split.",
            "lei2018.test_share",
        ),
        Choice(
            "Every dataset runs the same number of passes.",
            "The paper claims no overfitting past 1,000 passes, and each dataset should test that.",
            "lei2018.passes",
        ),
        Choice(
            "Checkpoints are evenly spaced in log t and include each power of two.",
            "Passes are on a log axis, and the suffix average drops its older half at each power "
            "of two.",
            "lei2018.checkpoints_per_doubling",
        ),
        Choice(
            "The ridge term of mirror descent is l2·Ψ(w), in the mirror map's own norm.",
            "The step then has an exact solution for every p.",
        ),
        Choice(
            "The theorems are measured on synthetic problems, with steps that meet their "
            "conditions, by the upper quantiles of many runs.",
            "The bounds hold with high probability and need a known optimum. Figure 1's first "
            "step is too large for them.",
            "synthetic",
        ),
    ],
    "wang2016": [
        Choice(
            "The smoothed hinge has γ = 1.",
            "The text that we have gives no value, and this is the usual one.",
        ),
        Choice(
            "a9a, ijcnn1 and w8a join covtype and svmguide1.",
            "The paper uses five LIBSVM sets, and the text that we have names only those two. "
            "The others are common benchmarks with enough rows.",
            "wang2016.datasets",
        ),
        Choice(
            "Budgets double from one to the next.",
            "The text gives none. These span the range in which fresh samples are still to be had.",
            "wang2016.budgets",
        ),
        Choice(
            "The sample is the first round(c·T) rows of the shuffled training pool. If the pool "
            "is smaller, the cell is left empty and the tables mark its row.",
            "Capping the sample would report one value of c under the name of another.",
        ),
        Choice(
            "The best λ and step are those with the best mean over repeats.",
            "Taking the best within each repeat would fit each test set's noise.",
        ),
        Choice(
            "λ is a multiple of R, the mean of ‖x‖², and the constant step of SAG and SVRG is a "
            "multiple of 1/R, tuned with λ. R and the grids are rounded to six digits.",
            "One grid then suits any dataset, and no processor's last bit can change it.",
            "wang2016.grids",
        ),
        Choice(
            "A configuration that diverges in any repeat is counted and never chosen.",
            "Dropping only its failed repeats would flatter it.",
        ),
        Choice(
            "SVRG takes m plain steps, then stages of one snapshot and 2m steps. A snapshot is "
            "charged m against T, and none is taken with m or less left.",
            "The paper's budget counts gradient evaluations. We chose this having seen that free "
            "snapshots put a9a's best c far above one half, so claim W7 is conditional on it.",
        ),
        Choice(
            "Table 2 adds the share of test rows with an identical twin in the training pool.",
            "Twins reward memorising, which a reader should know before trusting a test error.",
        ),
        Choice(
            "Figure 1 plots the terms of the paper's bound at the best λ for each c, with a "
            "dimension far below ‖w₀‖².",
            "The original is a sketch, and its argument needs that regime.",
            "wang2016.figure1",
        ),
        Choice(
            "Figure 2 shows each dataset's largest budget, up to a limit, where c = 1 fits. "
            "Figure 7 shows every budget.",
            "The effect is claimed for large budgets, and c = 1 is its baseline.",
            "wang2016.figure2_budget",
        ),
        Choice(
            "Tables 4 and 5 give errors as Table 3 does, every optimal c has a range, and two "
            "more tables cover SGD and SAG with permutation.",
            "An optimal c says little without its gain and its uncertainty.",
        ),
        Choice(
            "The targets of Figures 3 and 4 are the errors of c = 1 at the three largest budgets "
            "where it fits. Times are interpolated in log T.",
            "Fresh samples then reach every target, on any dataset, and the budgets are evenly "
            "spaced in log T.",
        ),
        Choice(
            "Figure 5 uses one subset of each dataset, whose optimum is certified by a duality "
            "gap below 1e-12.",
            "Measuring from the best value seen would bend the end of every curve.",
            "wang2016.figure5",
        ),
        Choice(
            "Figure 6 uses the larger of Figure 5's two values of λ.",
            "The text gives none. At the smaller the primal peaks early in each epoch instead of "
            "at its end, so claim W10 is conditional on this choice.",
            "wang2016.figure6.regularisation",
        ),
    ],
}


def choices_table(choices: list[Choice]) -> Table:
    rows = [(choice, reason, Code(key) if key else "") for choice, reason, key in choices]
    return Table(["Choice", "Reason", "Setting"], rows, "lll")
