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
            "Rows are not normalised, and models have no intercept.",
            "Neither paper mentions either, and only raw rows give risks as large as those in "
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
            "Figures and tables select on the test error, as wang2016 does. The gains in "
            "verdicts and advice are chosen on half of the repeats and measured on the other.",
            "Picking the best of many noisy means would show a gain even where there is none.",
        ),
        Choice(
            "Each claim has a rule and a margin, fixed after a pilot and before the full run.",
            "The papers state their findings in words, and a verdict needs a test that can fail.",
            "claims",
        ),
        Choice(
            "In W1 and W2, if both halves of the repeats choose c = 1, the interval runs from 0 "
            "to the upper limit for the best smaller c.",
            "Every paired difference is then 0, which would pass for certainty.",
        ),
        Choice(
            "W9 and W11 leave out any epoch that nears the precision of the optimum, and say so.",
            "The logarithm of a suboptimality at rounding level is noise.",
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
            "The text gives none. These span the range where most datasets have fresh rows left.",
            "wang2016.budgets",
        ),
        Choice(
            "Samples are nested: each is the head of one shuffle of the training pool. A cell "
            "whose round(c·T) rows do not fit is left empty, and the tables mark its row.",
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
            "One diverged repeat rules a configuration out, and the report counts those.",
            "Dropping only its failed repeats would flatter it.",
        ),
        Choice(
            "SVRG starts with an epoch of SGD, and then takes a snapshot before every two epochs. "
            "A snapshot costs m of the budget, and is skipped unless more than m is left.",
            "The paper's budget counts gradient evaluations. W7 depends on this choice, which "
            "came after a pilot where free snapshots moved a9a's best c far above one half.",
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
            "Figures 3 and 4 aim at what fresh samples achieve on their three largest budgets. "
            "Times are interpolated in log T.",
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
            "The text gives none. W10 depends on this choice: with the smaller, the primal's "
            "peak moves from the end of an epoch towards its start.",
            "wang2016.figure6.regularisation",
        ),
    ],
}


def choices_table(choices: list[Choice]) -> Table:
    rows = [(choice, reason, Code(key) if key else "") for choice, reason, key in choices]
    return Table(["Choice", "Reason", "Setting"], rows, "lll")
