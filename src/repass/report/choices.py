"""Our choices where the papers are silent. Each reason must hold for any value of the settings."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from repass.plans.phrases import worded
from repass.settings.model import Settings
from repass.solvers.sag import SAG
from repass.solvers.sdca import SDCA
from repass.solvers.svrg import SVRG


class Decision(NamedTuple):
    text: str  # a setting in braces is replaced by its value, and joins `settings`
    reason: str
    settings: tuple[str, ...] = ()
    fixed_in: str = ""  # the function, within `repass`, that decides what no setting does


def choices_for(
    settings: Settings, prepared: dict[str, list[str]], beyond: bool = True
) -> dict[str, list[Decision]]:
    """Those that apply, by paper. `prepared` names the datasets that have each flag of a Source."""

    def filled(choice: Decision) -> Decision:
        text = worded(choice.text, **prepared, **dict(settings))
        keys = re.findall(rf"{{((?:{'|'.join(Settings.model_fields)})[\w.]*)", choice.text)
        return choice._replace(text=text, settings=(*keys, *choice.settings))

    scopes = {
        "Both papers": [*_both(prepared)],
        "lei2018": [*_lei2018(settings)],
        "wang2016": [*_wang2016(settings)],
        "Beyond the papers": [*_beyond()] if beyond and settings.wang2016.datasets else [],
    }
    return {scope: list(map(filled, choices)) for scope, choices in scopes.items() if choices}


def _both(prepared: dict[str, list[str]]) -> Iterator[Decision]:
    def flag(name: str, some: str, none: str, reason: str) -> Decision:
        keys = f"datasets.NAME.{name}", f"extra_datasets.NAME.{name}"
        return Decision(some if prepared.get(name) else none, reason, keys)

    yield Decision(
        "A dataset is all its files pooled. Each repeat splits it afresh at random, from the seed "
        "{seed}, and all configurations share that split.",
        "Repeats then vary the test set as well as the sample, and differences between "
        "configurations are paired.",
    )
    yield flag(
        "intercept",
        "Models have an intercept on {intercept}.",
        "Models have no intercept.",
        "Neither paper mentions one, so a dataset has one only if it asks for it.",
    )
    yield flag(
        "scale",
        "The columns of {scale} are scaled into [−1, 1].",
        "No column is scaled.",
        "Scaling is for raw columns of very different sizes.",
    )
    yield flag(
        "unit_rows",
        "The rows of {unit_rows} are scaled to norm 1.",
        "Rows are not normalised.",
        "Neither paper mentions it, and only raw rows give risks as large as lei2018's Figure 1.",
    )
    yield flag(
        "drop_twins",
        "Repeated rows are dropped from {drop_twins}.",
        "Repeated rows are kept.",
        "Neither paper mentions them.",
    )
    yield Decision(
        "A score of exactly 0 predicts the negative class.",
        "A row may have no features. Counting all such rows as wrong can swamp the error.",
        fixed_in="solvers.mistakes.error_rates",
    )
    yield Decision(
        "Each claim has a rule and a margin, which are shown with its verdict.",
        "The papers state their findings in words, and a verdict needs a test that can fail. The "
        "default margins were fixed after a pilot and before the full run.",
        ("claims",),
    )


def _lei2018(settings: Settings) -> Iterator[Decision]:
    if settings.lei2018.datasets:
        yield Decision(
            "Figure 1's test error is the mean hinge loss. A companion figure gives the "
            "misclassification rate.",
            "The paper's axes run far above 1, which a rate cannot.",
            fixed_in="experiments.passes.measure_passes",
        )
        yield Decision(
            "Each repeat holds out {lei2018.test_share:%} of the rows for testing, and runs "
            "{lei2018.passes:,} passes over the rest.",
            "The paper's main text gives no split. It claims no overfitting past 1,000 passes, "
            f"which this run {'tests' if settings.lei2018.passes > 1000 else 'stops short of'}.",
        )
        yield Decision(
            "Checkpoints are evenly spaced in log t, {lei2018.checkpoints_per_doubling} to a "
            "doubling, and include each power of two from t = {lei2018.first_checkpoint:,} on.",
            "Passes are on a log axis, and the suffix average drops its older half at each power "
            "of two.",
        )
    if settings.synthetic:
        yield Decision(
            "The ridge term of mirror descent is l2·Ψ(w), in the mirror map's own norm.",
            "The step then has an exact solution for every p.",
            fixed_in="solvers.mirror_descent._mirror_steps",
        )
        yield Decision(
            "The theorems are measured on synthetic problems, with steps that meet their "
            "conditions, by the upper quantiles of many runs.",
            "The bounds hold with high probability and need a known optimum. The first step in the "
            "paper's Figure 1 is too large for them.",
            ("synthetic", "theorems"),
        )


def _wang2016(settings: Settings) -> Iterator[Decision]:
    if settings.wang2016.datasets:
        yield from _sweep(settings.wang2016.solvers, settings.wang2016.options.get(SVRG.name, {}))
    if settings.synthetic:
        yield Decision(
            "Figure 1 plots the terms of the paper's bound at the best λ for each c, with "
            "d = {wang2016.figure1.dimension:,} and ‖w₀‖² = {wang2016.figure1.square_norm:,g}.",
            "The original is a sketch, and its argument needs a dimension d far below ‖w₀‖².",
        )
        yield Decision(
            "Figure 6 uses λ = {wang2016.figure6.regularisation:g}.",
            "The text gives none. W10 depends on this choice: from λ = 0.1 to 0.01, the primal's "
            "peak moves from the end of an epoch towards its start.",
        )


def _sweep(solvers: list[str], schedule: dict) -> Iterator[Decision]:
    yield Decision(
        "The sweep runs on {wang2016.datasets}, with budgets of {wang2016.budgets}.",
        "The text that we have names two of the paper's five LIBSVM sets, and no budgets. Our "
        "defaults add three common benchmarks, and budgets where most have fresh rows left.",
    )
    yield Decision(
        "The sweep's loss is {wang2016.loss}. Wherever a hinge is smoothed, γ = 1.",
        "The paper uses the smoothed hinge. The text that we have gives no γ, and 1 is usual.",
        fixed_in="solvers.losses.SmoothedHinge.value",
    )
    yield Decision(
        "Samples are nested: each is the head of one shuffle of the training pool. A cell whose "
        "round(c·T) rows do not fit is left empty, and the tables mark its row.",
        "Capping the sample would report one value of c under the name of another.",
        fixed_in="experiments.recycling.measure_sweep",
    )
    yield Decision(
        "λ is a multiple of R, the mean of ‖x‖². A solver's step, if it takes one, is a multiple "
        "of 1/R and is tuned with λ. R and the grids are rounded to six digits.",
        "One grid then suits any dataset, and no processor's last bit can change it.",
        ("wang2016.grids",),
    )
    yield Decision(
        "The best λ and step are those with the best mean over repeats. One diverged repeat rules "
        "a configuration out, and the report counts those.",
        "Taking the best within each repeat would fit each test set's noise. Dropping only a "
        "configuration's failed repeats would flatter it.",
        fixed_in="analysis.selection.Panel.means",
    )
    yield Decision(
        "Figures and tables select on the test error, as the paper does. The gains in verdicts "
        "and advice are chosen on half of the repeats and measured on the other.",
        "Picking the best of many noisy means would show a gain even where there is none.",
        fixed_in="analysis.intervals.cross_fit",
    )
    yield Decision(
        "In W1 and W2, if both halves of the repeats choose c = 1, the interval runs from 0 to "
        "the upper limit for the best smaller c.",
        "Every paired difference is then 0, which would pass for certainty.",
        fixed_in="claims.sweep._gain_interval",
    )
    if SVRG.name in solvers:
        yield Decision(
            "SVRG starts with an epoch of SGD. " * bool(schedule.get("warm_up", SVRG.warm_up))
            + "SVRG takes a snapshot before every two epochs. "
            + (
                "Snapshots are free."
                if schedule.get("free_snapshots", SVRG.free_snapshots)
                else "A snapshot costs m of the budget, and is skipped unless more than m is left."
            ),
            "The paper's budget counts gradient evaluations. W7 depends on this choice, which "
            "came after a pilot where free snapshots moved a9a's best c far above one half.",
            ("wang2016.options",),
        )
    yield Decision(
        "Figure 2 shows each dataset's largest budget, up to {wang2016.figure2_budget:,}, where "
        "c = 1 fits. Figure 7 shows every budget.",
        "The effect is claimed for large budgets, and c = 1 is its baseline.",
    )
    yield Decision(
        "Every optimal c has a range, and each table of one sampling gives errors. Extra tables "
        "cover the cases that the paper leaves out.",
        "An optimal c says little without its gain and its uncertainty.",
        fixed_in="report.items.tables._optimal_c",
    )
    yield Decision(
        "Table 2 adds the share of test rows with an identical twin in the training pool.",
        "Twins reward memorising, which a reader should know before trusting a test error.",
        fixed_in="data.split.twin_share",
    )
    if {SDCA.name, SAG.name} & set(solvers):
        yield Decision(
            "Figures 3 and 4 aim at what fresh samples achieve on their three largest budgets. "
            "Times are interpolated in log T.",
            "Fresh samples then reach every target, on any dataset. The default budgets double.",
            fixed_in="analysis.recycling.targets",
        )
    yield Decision(
        "Figure 5 uses one subset of at most {wang2016.figure5.rows:,} rows of each dataset, whose "
        "optimum is certified by a duality gap below 1e-12.",
        "Measuring from the best value seen would bend the end of every curve.",
        fixed_in="experiments.epochs.solve",
    )
    yield Decision(
        "W9 and W11 leave out any epoch that nears the precision of the optimum, and say so.",
        "The logarithm of a suboptimality at rounding level is noise.",
        fixed_in="claims.epochs.EarlyFall.fall",
    )


def _beyond() -> Iterator[Decision]:
    yield Decision(
        "The tail average is the mean of the iterates in the second half of the budget.",
        "It costs no gradient evaluations and has nothing to tune.",
        fixed_in="solvers.solver.Solver.run_with_tail",
    )
    yield Decision(
        "The averaging sweep takes the first of wang2016's splits, up to {beyond.repeats}, and up "
        "to {beyond.values_of_c} of its values of c. It adds these solvers: "
        "{beyond.more_solvers}.",
        "Both sweeps then share their samples, so that they can be compared repeat by repeat.",
    )
    yield Decision(
        "Each budget's best setting is measured on new splits, up to {beyond.trials} of them.",
        "Its error is then its own, and free of the luck that made it win.",
    )
    yield Decision(
        "The rows needed are the fewest whose error is within 1% of that of fresh samples.",
        "Labels often cost more than arithmetic, and a gap of 1% of the error seldom matters.",
        fixed_in="analysis.best_settings._chosen",
    )
