"""Which measurements each summary, variant and control reads."""

import functools
from collections.abc import Callable
from typing import Any

from repass.claims.catalogue import each_claim, words
from repass.claims.claim import Claim
from repass.pipeline.evidence import Evidence
from repass.pipeline.jobs import MEASURING, Job, JobTable, Series, series_of
from repass.plans.beyond import BASELINE
from repass.settings.checks import control_of, variants_of
from repass.settings.model import Settings

ByClaim = dict[str, list[Evidence]]


class RunPlan:
    """A run's jobs, and what each of its variants and controls is judged on."""

    def __init__(self, settings: Settings, output_of: Callable[[Job], str]) -> None:
        self.settings, self.output_of = settings, output_of
        self.jobs = JobTable(settings)
        self.variant_settings = variants_of(settings)
        self.variants: dict[str, ByClaim] = {}
        self.on_whole_run: dict[str, list[str]] = {}  # by variant: claims that need no new runs
        self.controls: ByClaim = {}
        if self.variant_settings:
            self._plan_variants()
            self._plan_controls()

    def evidence(self, experiment: str) -> list[Evidence]:
        """All of the main run's measurements of an experiment, by dataset."""
        return self._evidence(experiment, self.settings, {})

    def _plan_variants(self) -> None:
        """A variant judges the claims whose evidence, margins or intervals it changes."""
        cases = {name: self._cases(own) for name, own in self.variant_settings.items()}
        baseline = cases[BASELINE]
        for name, own in cases.items():
            changed = [claim for claim in own if own[claim][0] and own[claim] != baseline[claim]]
            self.variants[name] = {claim: own[claim][0] for claim in changed}
        asked = {claim for own in self.variants.values() for claim in own}
        self.variants[BASELINE] = {name: baseline[name][0] for name in baseline if name in asked}
        if not self.settings.robustness.datasets:  # or the run is not theirs to be compared with
            for name in [name for name in cases if name != BASELINE]:
                self._use_the_whole_run(name)

    def _use_the_whole_run(self, variant: str) -> None:
        """Wherever the variant only reads the run's own measurements in another way."""
        settings, own = self.variant_settings[variant], self.variants[variant]
        main = functools.cache(lambda experiment: set(files_of(self.evidence(experiment))))
        for name, claim in each_claim(settings.claims).items():
            if name in own and set(files_of(own[name])) <= main(claim.reads):
                own[name] = _only_solvers_of(claim, self._varied(claim.reads, settings, whole=True))
                self.on_whole_run.setdefault(variant, []).append(name)

    def _cases(self, settings: Settings) -> dict[str, tuple]:
        """By claim: its evidence, and then all else that its verdict depends on."""
        claims = settings.claims
        shared = settings.seed, claims.resamples, settings.robustness.simultaneous
        varied = functools.cache(lambda experiment: self._varied(experiment, settings))
        cases = {}
        for name, claim in each_claim(claims).items():
            evidence = _only_solvers_of(claim, varied(claim.reads))
            cases[name] = evidence, claim, words(claims, claim, claim.rule), shared
        return cases

    def _plan_controls(self) -> None:
        control = control_of(self.settings)
        for name, claim in each_claim(self.settings.claims).items():
            if claim.control and _only_solvers_of(claim, self.evidence(claim.reads)):
                settings = control if claim.own_runs else self.settings
                self.controls[name] = self._varied(claim.reads, settings)

    def _varied(self, experiment: str, settings: Settings, whole: bool = False) -> list[Evidence]:
        """As `robustness` says to read it, and with no more repeats than the main run has."""
        how, wang = settings.robustness, self.settings.wang2016
        options: dict[str, Any] = {}
        if experiment == "sweep":
            thin = not whole and how.output == "last" and set(how.c) <= set(settings.wang2016.c)
            options = {"output": how.output, "c": sorted(how.c) if thin else []}
        if experiment == "passes":
            options = {"test_error": how.test_error}
        most = {
            "passes": self.settings.lei2018.repeats,
            "sweep": wang.repeats if whole else min(wang.repeats, how.repeats),
            "epochs": wang.figure5.repeats,
            **{name: plan.repeats for name, plan in self.settings.theorems},
        }
        return self._evidence(experiment, settings, options, most.get(experiment))

    def _evidence(
        self, experiment: str, settings: Settings, options: dict, most: int | None = None
    ) -> list[Evidence]:
        make = functools.partial(Evidence, experiment=experiment, options=options)
        if experiment == "example":  # it needs no job: its reader works it out
            own = {"plan": settings.wang2016.figure6, "seed": settings.seed}
            return [make(dataset="", files={}, repeats=1, options=own)] * settings.synthetic
        found = []
        for dataset, every in _series_by_dataset(experiment, settings, options).items():
            repeats = min(filter(None, [most, every[0].extent.repeats]))
            files = {
                each.solver: self._files(each, min(repeats, each.extent.repeats), options.get("c"))
                for each in every
            }
            found.append(make(dataset=dataset, files=files, repeats=repeats))
        return found

    def _files(self, series: Series, repeats: int, c: list[float] | None) -> list[str]:
        """A sweep that the main run lacks measures only the values of c that will be read."""
        if c and not self.jobs.in_main_run(series, repeats):
            series = series._replace(plan=series.plan.model_copy(update={"c": c}))
        return list(map(self.output_of, self.jobs.add(series, repeats)))


def files_of(evidence: list[Evidence]) -> list[str]:
    return sorted({file for each in evidence for own in each.files.values() for file in own})


def _only_solvers_of(claim: Claim, evidence: list[Evidence]) -> list[Evidence]:
    """Only the solvers that the claim is about."""
    if not claim.solvers:
        return evidence
    kept = [each.only([name for name in each.files if name in claim.solvers]) for each in evidence]
    return [each for each in kept if each.files]


def _series_by_dataset(experiment: str, settings: Settings, options: dict) -> dict[str, list]:
    if experiment not in MEASURING:
        own = [each for each in series_of(settings, "theorem") if each.dataset == experiment]
        return {"synthetic": own} if own else {}
    by_dataset: dict[str, list] = {}
    for series in series_of(
        settings, "averaging" if options.get("output") == "tail" else experiment
    ):
        if experiment != "sweep" or series.solver in settings.wang2016.solvers:
            by_dataset.setdefault(series.dataset, []).append(series)
    return by_dataset
