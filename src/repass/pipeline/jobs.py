"""What the wildcards of the rules that prepare, split or measure stand for.

A variant or control shares the main run's job if it asks for the same thing. Otherwise {variant}
is a fingerprint of what it asks for, and so is the end of {dataset} if its rows differ.
"""

import math
from typing import Any, NamedTuple

from repass.data.location import slug
from repass.errors import InputError
from repass.pipeline.digests import fingerprint
from repass.plans.datasets import Source
from repass.plans.kinds import Repeated
from repass.settings.model import Settings

MEASURING = ("passes", "sweep", "epochs", "tuning", "theorem", "averaging", "reuse")
MOST_JOBS = 50_000


class Job(NamedTuple):
    """A rule that measures, with its wildcards."""

    rule: str
    variant: str
    dataset: str
    solver: str
    block: int


class Splitting(NamedTuple):
    paper: str
    test_share: float
    seed: int
    block: int


class Series(NamedTuple):
    """One experiment's jobs on one dataset, which differ only in their repeats."""

    rule: str
    plan: Any
    extent: Repeated
    seed: int
    dataset: str  # or the theorem's name
    source: Source | None = None
    splitting: Splitting | None = None
    solver: str = ""

    @property
    def identity(self) -> str:
        """Of its results. How many repeats there are, and in what blocks, changes none."""
        share = self.splitting and self.splitting.test_share
        return fingerprint(self.rule, self.plan, self.seed, self.dataset, self.source, share)

    def repeats_in(self, block: int) -> list[int]:
        size = self.extent.block
        return list(range(block * size, min((block + 1) * size, self.extent.repeats)))


def splitting_of(settings: Settings, paper: str) -> Splitting:
    own = getattr(settings, paper)
    return Splitting(paper, own.test_share, settings.seed, own.block)


def series_of(settings: Settings, rule: str) -> list[Series]:
    """What these settings ask of a rule that measures, by dataset and then by solver."""
    lei, wang, seed = settings.lei2018, settings.wang2016, settings.seed

    def on_each(names: list[str], plans: dict, repeats: int, paper: str) -> list[Series]:
        splitting = splitting_of(settings, paper)
        extent = Repeated(repeats=repeats, block=splitting.block)
        return [
            Series(rule, plan, extent, seed, name, settings.datasets[name], splitting, solver)
            for name in names
            for solver, plan in plans.items()
        ]

    match rule:
        case "passes":
            return on_each(lei.datasets, {"": lei}, lei.repeats, "lei2018")
        case "sweep":
            plans = {solver: settings.sweep(solver) for solver in wang.solvers}
            return on_each(wang.datasets, plans, wang.repeats, "wang2016")
        case "averaging":
            plans = {solver: settings.averaging(solver) for solver in settings.averaged_solvers}
            return on_each(wang.datasets, plans, settings.averaged_repeats, "wang2016")
        case "reuse":  # it makes its own splits
            sources, extent_of = settings.datasets, settings.reused_repeats
            return [
                Series(rule, plan, extent_of(plan), seed, name, sources[name], solver=job)
                for name in settings.reused_datasets
                for job, plan in settings.reusing(name).items()
            ]
        case "tuning":
            return on_each(wang.datasets, {"": settings.tuning}, settings.tuning.splits, "wang2016")
        case "epochs":
            plan, sources = wang.figure5, settings.datasets
            return [Series(rule, plan, plan, seed, name, sources[name]) for name in wang.datasets]
    theorems = [Series(rule, plan, plan, seed, name) for name, plan in settings.theorems]
    return theorems if settings.synthetic else []


class JobTable:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.series: dict[Job, Series] = {}
        self.datasets: dict[str, tuple[str, Source]] = {}  # the name and source, by {dataset}
        self.splittings: dict[tuple[str, str], Splitting] = {}  # by {paper} and {dataset}

        every = [series for rule in MEASURING for series in series_of(settings, rule)]
        self._main = {series.identity: series for series in every}
        self.main = [job for series in every for job in self.add(series, series.extent.repeats)]

    def in_main_run(self, series: Series, repeats: int) -> bool:
        main = self._main.get(series.identity)
        return main is not None and main.extent.repeats >= repeats

    def add(self, series: Series, repeats: int) -> list[Job]:
        """The jobs that measure a series' first repeats."""
        if self.in_main_run(series, repeats):
            series, variant = self._main[series.identity], ""
        else:
            series = series._replace(extent=Repeated(repeats=repeats, block=series.extent.block))
            variant = f"@{fingerprint(series.identity, repeats, series.extent.block)}"
        dataset, blocks = self._dataset(series), math.ceil(repeats / series.extent.block)
        jobs = [Job(series.rule, variant, dataset, series.solver, at) for at in range(blocks)]
        self.series |= dict.fromkeys(jobs, series)
        if len(self.series) > MOST_JOBS:
            raise InputError(
                f"a run may have {MOST_JOBS:,} jobs that measure, and `{series.rule}` goes past"
                " that. Lower `repeats`, or raise `block`."
            )
        return jobs

    def _dataset(self, series: Series) -> str:
        label, source, splitting = slug(series.dataset), series.source, series.splitting
        if source is None:
            return label
        if source != self.settings.datasets.get(series.dataset):
            label += f"@{fingerprint(source)}"
        if splitting and splitting != splitting_of(self.settings, splitting.paper):
            label += f"@{fingerprint(splitting)}"
        self.datasets[label] = series.dataset, source
        if splitting:
            self.splittings[splitting.paper, label] = splitting
        return label
