"""The whole of config.yaml as one typed object. Any other key is an error."""

import itertools
import math
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import AfterValidator

from repass.claims.catalogue import Claims
from repass.plans.beyond import Beyond, Robustness
from repass.plans.datasets import Source
from repass.plans.kinds import Reference, Repeated, Section, Whole
from repass.plans.lei2018 import Lei2018, Theorems
from repass.plans.reuse import COLOURS, OwnLearner, Reuse, ReusePlan, Reusing, Sampled
from repass.plans.wang2016 import BestLambda, SweepPlan, Swept, Wang2016
from repass.settings.names import is_word
from repass.solvers.finding import built_in
from repass.solvers.losses import CLASSIFYING
from repass.solvers.sdca import SDCA

PAPERS = ("lei2018", "wang2016")
RESULTS = Path("results")


def _folder_name(name: str) -> str:
    if name == "downloads" or not (name == "." or is_word(name, also=". -")):
        raise ValueError(
            "should be a plain folder name, other than downloads: a letter or digit, then those or"
            " spaces and . _ -, in at most 255 bytes"
        )
    return name


class Settings(Section):
    out: Annotated[str, AfterValidator(_folder_name)]
    seed: Whole
    synthetic: bool
    datasets: dict[str, Source]
    extra_datasets: dict[str, Source]
    every_dataset: dict[Literal["scale", "unit_rows", "intercept", "drop_twins"], bool]
    extra_solvers: dict[str, Reference]
    extra_learners: dict[str, OwnLearner | None]
    lei2018: Lei2018
    wang2016: Wang2016
    theorems: Theorems
    claims: Claims
    reuse: Reuse
    beyond: Beyond
    robustness: Robustness
    variants: dict[str, dict[str, Any]]

    @property
    def folder(self) -> Path:
        return RESULTS / self.out

    @property
    def figures(self) -> Path:
        return self.folder / "figures"

    @property
    def solvers(self) -> dict[str, str]:
        """The reference to every solver that may be named."""
        return built_in() | self.extra_solvers

    @property
    def learners(self) -> dict[str, OwnLearner]:
        """The extra learners that run, each with a label and a colour."""
        running = {name: each for name, each in self.extra_learners.items() if each}
        colours = itertools.cycle(COLOURS)
        return {
            name: each.model_copy(
                update={"label": each.label or name, "colour": each.colour or next(colours)}
            )
            for name, each in running.items()
        }

    def sweep(self, solver: str) -> SweepPlan:
        cells = self.wang2016.model_dump(include=set(Swept.model_fields))
        grid, options = self.wang2016.grids[solver], self.wang2016.options.get(solver, {})
        return SweepPlan(solver=self.solvers[solver], grid=grid, options=options, **cells)

    @property
    def tuning(self) -> BestLambda:
        plan = self.wang2016.best_lambda
        return plan.model_copy(update={"splits": min(plan.splits, self.wang2016.repeats)})

    @property
    def averaged_solvers(self) -> list[str]:
        return list(dict.fromkeys([*self.wang2016.solvers, *self.beyond.more_solvers]))

    @property
    def averaged_repeats(self) -> int:
        return min(self.beyond.repeats, self.wang2016.repeats)

    def averaging(self, solver: str) -> SweepPlan:
        """The sweep with both outputs, on values of c that are evenly thinned from the largest."""
        plan = self.sweep(solver)
        growing = ["growing"] * (solver in self.beyond.growing and "growing" not in plan.samplings)
        c = plan.c[:: -math.ceil(len(plan.c) / self.beyond.values_of_c)][::-1]
        return plan.model_copy(update={"tail": True, "c": c, "samplings": plan.samplings + growing})

    @property
    def reused_datasets(self) -> list[str]:
        """A run that needs none of LIBSVM's files is not made to download any for the study."""
        papers = {*self.lei2018.datasets, *self.wang2016.datasets}
        named = papers & self.datasets.keys() - self.extra_datasets.keys()
        downloads = any(file.is_url for name in named for file in self.datasets[name].files)
        every = papers.union(self.reuse.more_datasets if downloads else []) - {*self.reuse.without}
        return sorted(every) if self.reuse.rows and self.wang2016.datasets else []

    def reusing(self, dataset: str) -> dict[str, ReusePlan]:
        """By job. The package's solvers share one, since each job takes seconds to start."""
        jobs: dict[str, dict] = {"built-in.ladder": {"ladder": self.reuse.ladder}}
        for name in self.averaged_solvers:
            own = self.averaging(name)
            job = name if name in self.extra_solvers else "built-in.solvers"
            jobs.setdefault(job, {"solvers": {}})["solvers"][name] = Reusing(
                solver=own.solver,
                grid=self.reuse.grids.get(name, own.grid),
                options=own.options,
                iid_later=name in self.reuse.iid_later,
            )
        jobs |= {name: {"estimators": {name: own.plan}} for name, own in self.learners.items()}
        samples = self.reuse.model_dump(include=set(Sampled.model_fields))
        samples |= {"test_share": self.wang2016.test_share, "scale": dataset in self.reuse.scale}
        return {job: ReusePlan(**samples, **own) for job, own in jobs.items()}

    def reused_repeats(self, plan: ReusePlan) -> Repeated:
        repeats = min(self.reuse.repeats, self.wang2016.repeats)
        repeats = repeats if plan.ladder else min(repeats, self.reuse.other_repeats)
        return Repeated(repeats=repeats, block=repeats)

    @property
    def decomposed_solvers(self) -> list[str]:
        """None unless there are runs with permutation, and SDCA can certify the loss's optima."""
        wang, asked = self.wang2016, self.beyond.decomposition.solvers
        possible = "permutation" in wang.samplings and SDCA.facts.takes(CLASSIFYING.get(wang.loss))
        return [solver for solver in asked if possible and solver in self.averaged_solvers]

    @property
    def decomposed_budget(self) -> int:
        budgets, limit = self.wang2016.budgets, self.beyond.decomposition.budget
        return max((budget for budget in budgets if budget <= limit), default=budgets[0])
