"""How a run falls short of the full one, for its report's first screen."""

from repass.report.results import Results
from repass.settings.model import Settings
from repass.settings.overlays import DEFAULTS, layered

SIZES = {
    "wang2016.repeats": "repeats of the recycling sweep",
    "wang2016.budgets": "budgets",
    "wang2016.c": "sample sizes for each budget",
    "lei2018.repeats": "repeats of the test for overfitting",
    "lei2018.passes": "passes",
    "reuse.repeats": "repeats of the ladder",
    "robustness.variants": "variants",
}


def shortfalls(run: Results) -> list[str]:
    """Such as "20 of 500 repeats of the recycling sweep"."""
    full = Settings.model_validate(layered(*DEFAULTS))
    sizes = {noun: (_size(run.settings, key), _size(full, key)) for key, noun in SIZES.items()}
    return [f"{own:,} of {most:,} {noun}" for noun, (own, most) in sizes.items() if own < most]


def _size(settings: Settings, key: str) -> int:
    section, name = key.split(".")
    value = getattr(getattr(settings, section), name)
    return len(value) if isinstance(value, list) else value
