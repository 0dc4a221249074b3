"""The jobs that variants and controls need.

A series of jobs is known by all that it is told. One that the main run has too is read from there.
Any other gets a folder named by its fingerprint, which all who ask for the same thing then share.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from repass.claims.catalogue import each_claim, words
from repass.data.location import slug
from repass.pipeline.jobs import blocks, fingerprint, job, repeats_in
from repass.plans.datasets import Source
from repass.plans.kinds import Repeated
from repass.plans.robustness import BASELINE, Evidence
from repass.settings.checks import control_of, variants_of
from repass.settings.model import Settings
from repass.solvers.finding import home_of
from repass.sources import PACKAGE

ByClaim = dict[str, list[Evidence]]


class Series(NamedTuple):
    """One experiment's jobs on one dataset, which differ only in their repeats."""

    folder: str  # where the main run keeps such a series
    script: str
    told: dict[str, Any]
    extent: Repeated | None = None  # None for a single job
    data: tuple[str, Source] | None = None
    solver: str = ""
    loads: tuple[Path, ...] = ()

    @property
    def key(self) -> str:
        return fingerprint(self.script, self.told, self.data)

    def job(self, block: str) -> str:
        repeats: dict = {"repeats": repeats_in(self.extent, block)} if self.extent else {}
        return job(self.script, self.loads, **self.told, **repeats)


class Plan:
    """What each variant and each control is judged on, and the jobs that this adds to the run."""

    def __init__(self, main: Settings, out: Path) -> None:
        self.main, self.out = main, out
        self.series: dict[str, Series] = {}  # those that the main run lacks, by folder
        self.datasets: dict[str, tuple[str, Source]] = {}  # likewise
        self.settings = variants_of(main)
        self._shared = {
            series.key: series
            for experiment in {claim.reads for claim in each_claim(main.claims).values()}
            for tail in (True, False)
            for _, own in _series(main, experiment, tail)
            for series in own
        }
        self.variants = {name: self._affected(own) for name, own in self.settings.items()}
        self.controls: ByClaim = {}
        if self.variants:
            baseline, asked = self._evidence(self.settings[BASELINE]), self.variants.values()
            self.variants[BASELINE] = {
                c: baseline[c] for c in baseline if any(c in v for v in asked)
            }
            control, tested = control_of(main), self._evidence(main)
            for name, claim in each_claim(main.claims).items():
                if claim.control and tested[name]:
                    settings = control if claim.own_runs else main
                    self.controls[name] = list(self._read_by(claim.reads, (), settings))

    def prepared(self, name: str, source: Source) -> Path:
        main = self.main
        if name in main.lei2018.datasets + main.wang2016.datasets and source == main.datasets[name]:
            return self.out / f"prepared/{slug(name)}.npz"
        self.datasets[key := f"{slug(name)}-{fingerprint(source)}"] = name, source
        return self.out / f"variants/prepared/{key}.npz"

    def _affected(self, settings: Settings) -> ByClaim:
        """The claims whose evidence, margins or intervals are not the baseline's."""

        def cases(own: Settings) -> dict[str, tuple]:
            evidence, claims = self._evidence(own), own.claims
            shared = own.seed, claims.resamples, own.robustness.simultaneous
            return {
                name: (evidence[name], claim, words(claims, claim, claim.rule), shared)
                for name, claim in each_claim(claims).items()
            }

        own, baseline = cases(settings), cases(self.settings[BASELINE])
        return {name: case[0] for name, case in own.items() if case[0] and case != baseline[name]}

    def _evidence(self, settings: Settings) -> ByClaim:
        claims = each_claim(settings.claims)
        return {
            name: list(self._read_by(c.reads, c.solvers, settings)) for name, c in claims.items()
        }

    def _read_by(self, experiment: str, solvers: tuple, settings: Settings) -> Iterator[Evidence]:
        tail = settings.robustness.output == "tail"
        most, reading = self._most(experiment, settings), _reading(experiment, settings)
        for dataset, every in _series(settings, experiment, tail):
            own = [series for series in every if not solvers or series.solver in solvers]
            if own or not every:
                repeats = min([most, *(series.extent.repeats for series in own if series.extent)])
                folders = {s.solver: self._folder(s, repeats, reading.get("c")) for s in own}
                yield Evidence(
                    experiment=experiment,
                    dataset=dataset,
                    folders=folders,
                    repeats=repeats,
                    reading=reading,
                )

    def _most(self, experiment: str, settings: Settings) -> int:
        """Never more repeats than the run itself has."""
        wang = self.main.wang2016
        return {
            "passes": self.main.lei2018.repeats,
            "sweep": min(wang.repeats, settings.robustness.repeats),
            "epochs": wang.figure5.repeats,
            "tuning": settings.tuning.splits,
            **{name: plan.repeats for name, plan in self.main.theorems},
        }.get(experiment, 1)

    def _folder(self, series: Series, repeats: int, c: list[float] | None) -> tuple[str, int]:
        shared = self._shared.get(series.key)
        if shared and (not shared.extent or shared.extent.repeats >= repeats):
            folder, block = shared.folder, shared.extent.block if shared.extent else repeats
        else:
            block = min(series.extent.block, repeats) if series.extent else repeats
            told = series.told | (
                {"plan": series.told["plan"].model_copy(update={"c": c})} if c else {}
            )
            series = series._replace(told=told, extent=series.extent and Repeated(block=block))
            self.series[name := f"{series.folder}/{fingerprint(series.key, block)}"] = series
            folder = f"variants/{name}"
            if series.data:
                self.prepared(*series.data)
        return str(self.out / folder), len(blocks(Repeated(repeats=repeats, block=block)))


def files_of(evidence: ByClaim) -> list[str]:
    folders = {f for own in evidence.values() for each in own for f in each.folders.values()}
    return sorted({f"{folder}/{block}.npz" for folder, count in folders for block in range(count)})


def _reading(experiment: str, settings: Settings) -> dict[str, Any]:
    how, wang = settings.robustness, settings.wang2016
    if experiment == "sweep":
        thin = how.output == "last" and set(how.c) <= set(wang.c)
        return {"output": how.output, "c": sorted(how.c) if thin else []}
    if experiment == "passes":
        return {"test_error": how.test_error}
    if experiment == "example":
        return {"plan": wang.figure6, "seed": settings.seed}
    return {"plan": plan} if (plan := getattr(settings.theorems, experiment, None)) else {}


def _series(settings: Settings, experiment: str, tail: bool) -> Iterator[tuple[str, list[Series]]]:
    """By dataset. The example needs no job: its reader works it out."""
    lei, wang, seed = settings.lei2018, settings.wang2016, {"seed": settings.seed}

    def on(name: str, plan: Any, extent: Repeated | None, **told: Any) -> Series:
        told, data = {"plan": plan, **seed, **told}, (name, settings.datasets[name])
        return Series(f"{experiment}/{slug(name)}", experiment, told, extent, data)

    def swept(name: str, solver: str) -> Series:
        plan = settings.averaging(solver) if tail else settings.sweep(solver)
        return on(name, plan, settings.averaged_repeats if tail else wang)._replace(
            folder=f"{'averaging' if tail else 'sweep'}/{slug(name)}/{solver}",
            solver=solver,
            loads=(Path(str(home_of(plan.solver).__file__)),),
        )

    match experiment:
        case "passes":
            yield from ((name, [on(name, lei, lei)]) for name in lei.datasets)
        case "sweep":
            yield from ((name, [swept(name, s) for s in wang.solvers]) for name in wang.datasets)
        case "epochs":
            yield from ((name, [on(name, wang.figure5, wang.figure5)]) for name in wang.datasets)
        case "tuning":
            for name in wang.datasets:
                yield name, [on(name, settings.tuning, None, test_share=wang.test_share)]
        case "example" if settings.synthetic:
            yield "", []
        case _ if settings.synthetic:
            plan, code = getattr(settings.theorems, experiment), f"experiments/{experiment}.py"
            told = {"plan": plan, "name": experiment, **seed}
            series = Series(f"theorems/{experiment}", "theorem", told, plan)
            yield "synthetic", [series._replace(loads=(PACKAGE / code,))]
