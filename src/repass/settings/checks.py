"""Checking a run's settings, once, before any job starts."""

import difflib
import reprlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from operator import attrgetter
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError

from repass.data.location import count_rows
from repass.data.split import pool_size
from repass.errors import InputError
from repass.plans.beyond import BASELINE
from repass.plans.kinds import Number
from repass.settings.model import PAPERS, Settings
from repass.settings.names import is_word, rewritten
from repass.settings.overlays import DEFAULTS, Overlay, layered, preset_files
from repass.solvers.finding import built_in, load_solver
from repass.solvers.losses import CLASSIFYING
from repass.solvers.metrics import METRICS
from repass.solvers.sampling import SAMPLINGS
from repass.wording import listed

# The keys that name datasets, and those that name solvers.
DATASET_KEYS = [
    "lei2018.datasets", "wang2016.datasets", "robustness.datasets", "reuse.more_datasets",
    "reuse.without", "reuse.scale",
]  # fmt: skip
SOLVER_KEYS = [
    "wang2016.solvers", "wang2016.grids", "wang2016.options", "reuse.iid_later", "reuse.grids",
    "beyond.more_solvers", "beyond.growing", "beyond.nanoseconds", "beyond.decomposition.solvers",
]  # fmt: skip


def load_settings(preset: str = "full", *overlays: str | Path | Overlay) -> Settings:
    """The settings of `repass run PRESET`, under these YAML files or mappings, in order."""
    settings = checked(layered(*DEFAULTS, *preset_files(preset), *overlays))
    variants_of(settings), control_of(settings)  # which check their overlays
    return settings


def checked(config: Overlay) -> Settings:
    """The settings, with the extra datasets added to both papers."""
    settings = _valid(rewritten(config))
    _refuse([*_dataset_faults(settings), *_learner_faults(settings)])
    plain, extra = settings.model_dump(), settings.extra_datasets
    plain["datasets"] |= extra
    varied = [plain["robustness"]] if settings.robustness.datasets else []  # none stands for all
    for section in (*(plain[paper] for paper in PAPERS), plain["claims"]["L2"], *varied):
        section["datasets"] = list(dict.fromkeys([*section["datasets"], *extra]))
    settings = _prepared(Settings.model_validate(plain))
    _refuse(islice(_size_faults(settings), 1))  # one of these brings on the others
    return settings


def variants_of(settings: Settings) -> dict[str, Settings]:
    """The settings of each variant that runs. None has a dataset that the run itself lacks."""
    variants, overlays = {}, {BASELINE: {}, **settings.variants}
    for name in settings.robustness.variants and [BASELINE, *settings.robustness.variants]:
        plain = _overlaid(settings, overlays[name], f"variants.{name}.").model_dump()
        for paper in PAPERS:
            named = set(plain[paper]["datasets"])
            named &= set(plain["robustness"]["datasets"] or named)
            plain[paper]["datasets"] = [d for d in getattr(settings, paper).datasets if d in named]
        variants[name] = Settings.model_validate(plain)
    return variants


def control_of(settings: Settings) -> Settings:
    """The settings of those controls that need runs of their own."""
    return _overlaid(settings, settings.robustness.controls, "robustness.controls.")


def _overlaid(settings: Settings, overlay: Overlay, key: str) -> Settings:
    extra = {"datasets": overlay.get("extra_datasets", {})}  # they have joined the others by now
    return _prepared(_valid(layered(settings.model_dump(), overlay, extra), key))


def _prepared(settings: Settings) -> Settings:
    """With `every_dataset` laid over each of them."""
    shared: dict[Any, bool] = settings.every_dataset
    datasets = {
        name: each.model_copy(update=shared | ({"drop_twins": False} if each.is_distinct else {}))
        for name, each in settings.datasets.items()
    }
    return settings.model_copy(update={"datasets": datasets})


def _valid(config: Overlay, key: str = "") -> Settings:
    try:
        settings = Settings.model_validate(config)
    except ValidationError as error:
        raise InputError("\n".join(key + _explain(each) for each in error.errors())) from None
    _refuse([*_unknown_names(settings), *_unusable_names(settings)], key)
    _type_options(settings)
    _refuse(_solver_faults(settings), key)
    return settings


def _type_options(settings: Settings) -> None:
    """Text such as `no` or 1e-4 takes the type of the option's default."""
    for name, options in settings.wang2016.options.items():
        for option, value in options.items():
            default = getattr(load_solver(settings.solvers[name]), option, "")
            if isinstance(value, str) and not isinstance(default, str):
                kind: Any = bool if isinstance(default, bool) else Number
                with suppress(ValidationError):
                    options[option] = TypeAdapter(kind).validate_python(value)


def _refuse(faults: Iterable[str], key: str = "") -> None:
    if message := "\n".join(key + fault for fault in faults):
        raise InputError(message)


def _explain(error: Any) -> str:
    key = ".".join(str(part) for part in error["loc"] if not isinstance(part, int))
    got = "" if isinstance(error["input"], dict) else f"(got {reprlib.repr(error['input'])})"
    quote = ". Put it in quotes" * isinstance(error["input"], bool)
    if error["input"] is None and error["type"] != "extra_forbidden":
        return f"{key}: has no value. If null is meant as text, put it in quotes."
    fault = {
        "extra_forbidden": "there is no such key. config.yaml lists them all",
        "missing": "this key is missing",
        "model_type": f"should hold keys and values {got}",
        "dict_type": f"should hold keys and values {got}",
        "list_type": f"should be a list, in square brackets {got}",
        "string_type": f"should be text {got}{quote}",
        "string_pattern_mismatch": "should be file.py:Class or package.module:Class",
    }.get(error["type"], f"{error['msg'].removeprefix('Value error, ')} {got}")
    return f"{key}: {fault.strip()}."


def _unknown_names(settings: Settings) -> Iterator[str]:
    claims = [f"claims.{key}.datasets" for key, own in settings.claims if hasattr(own, "datasets")]
    choices: dict[str, Any] = {
        **dict.fromkeys(DATASET_KEYS + claims, settings.datasets | settings.extra_datasets),
        **dict.fromkeys(SOLVER_KEYS, settings.solvers),
        "wang2016.samplings": SAMPLINGS,
        "wang2016.loss": CLASSIFYING,
        "wang2016.metric": METRICS,
        "robustness.variants": settings.variants,
    }
    for key, known in choices.items():
        named = attrgetter(key)(settings)
        for name in [named] if isinstance(named, str) else named:
            if name not in known:
                guess = [f" Did you mean {m}?" for m in difflib.get_close_matches(name, known, 1)]
                yield f"{key}: {name!r} is not one of {', '.join(known)}.{''.join(guess)}"


def _unusable_names(settings: Settings) -> Iterator[str]:
    for key, names, taken, rule in [
        ("extra_solvers", list(settings.extra_solvers), list(built_in()), " that no solver has"),
        ("extra_learners", list(settings.learners), list(settings.solvers), " that no solver has"),
        ("variants", list(settings.variants), [BASELINE], f", other than {BASELINE}"),
    ]:
        for name in names:
            if name in taken or not is_word(name):
                yield f"{key}.{name}: the name should be one word{rule}."


def _dataset_faults(settings: Settings) -> Iterator[str]:
    extra = settings.extra_datasets
    for paper in PAPERS:
        named = getattr(settings, paper).datasets
        for name in sorted(set(named) & set(extra) & set(settings.datasets)):
            yield f"extra_datasets.{name}: {paper}.datasets has that name already. Choose another."
    if not (extra or settings.lei2018.datasets or settings.wang2016.datasets):
        yield "lei2018.datasets, wang2016.datasets: name at least one dataset."
    for key in ("datasets", "extra_datasets"):
        for name, source in getattr(settings, key).items():
            if not source.files and not (source.bundled and key == "datasets"):
                yield f"{key}.{name}.files: give at least one path or URL."


def _solver_faults(settings: Settings) -> Iterator[str]:
    wang = settings.wang2016
    for name, reference in settings.solvers.items():
        solver = load_solver(reference)
        facts = solver.facts
        for option, value in wang.options.get(name, {}).items():
            key = f"wang2016.options.{name}.{option}"
            if option not in facts.options:
                yield f"{key}: there is no such option. {name} has {listed(facts.options)}."
            elif isinstance(getattr(solver, option), bool) and not isinstance(value, bool):
                yield f"{key}: should be true or false (got {value!r})."
        for section in ("wang2016", "reuse"):
            grid = getattr(settings, section).grids.get(name)
            if grid and facts.tunes and ("steps" in facts.tunes) != bool(grid.steps):
                fault = "takes no step size" if grid.steps else "needs at least one step size"
                yield f"{section}.grids.{name}.steps: {name} {fault}."
        if name in settings.averaged_solvers and name not in wang.grids:
            yield f"wang2016.grids.{name}: this key is missing."
        if name in settings.averaged_solvers and not facts.takes(CLASSIFYING[wang.loss]):
            key = "wang2016.loss" if name in wang.solvers else "beyond.more_solvers"
            yield f"{key}: {name} needs a {facts.losses} loss, which {wang.loss} is not."


def _learner_faults(settings: Settings) -> Iterator[str]:
    if max(settings.reuse.passes) == 1:
        yield "reuse.passes: needs a number above 1, to compare with the single pass."
    for name, learner in settings.learners.items():
        if not learner.estimator.startswith("repass."):  # our own spare a run scikit-learn's start
            from repass.experiments.learners import load_learner

            try:
                load_learner(learner)
            except InputError as error:
                yield f"extra_learners.{name}: {error}"


def _size_faults(settings: Settings) -> Iterator[str]:
    for paper in PAPERS:
        share = getattr(settings, paper).test_share
        for name in getattr(settings, paper).datasets:
            rows = count_rows(name, settings.datasets[name], 2 / max(min(share, 1 - share), 1e-15))
            if not 0 < pool_size(rows, share) < rows:
                yield f"{paper}.test_share: {share:g} cannot split the {rows} rows of {name}."
    wang, pools = settings.wang2016, {}
    smallest = [min(filter(None, (round(c * t) for c in wang.c)), default=0) for t in wang.budgets]
    enough = min((max(smallest) + 1) / (1 - wang.test_share), 1e18)
    for name in wang.datasets:
        pools[name] = pool_size(count_rows(name, settings.datasets[name], enough), wang.test_share)
    for budget, size in zip(wang.budgets, smallest, strict=True):
        if pools and not 0 < size <= max(pools.values()):
            yield (
                f"wang2016.budgets: no sample fits {budget}. The smallest has {size} rows, and"
                f" must have from 1 to {max(pools.values())}, the largest training pool."
            )
    for name, pool in pools.items():
        if pool < min(smallest):
            yield f"wang2016.budgets: no sample fits in the {pool} training rows of {name}."
