"""Settings that would exhaust memory or time are refused, by key and limit."""

import pytest
from tiny_workflow import ROOT

from repass.errors import InputError
from repass.settings import limits
from repass.settings.checks import checked
from repass.settings.overlays import DEFAULTS, layered

BASE = layered(*DEFAULTS, {"robustness": {"variants": []}})
MANY = [k / 1000 for k in range(1, 1001)]


def refusal(key, value, base=BASE):
    for name in reversed(key.split(".")):
        value = {name: value}
    with pytest.raises(InputError) as refused:
        checked(layered(base, value))
    return str(refused.value)


def counts(section, prefix=""):
    for key, value in section.items():
        if isinstance(value, dict):
            yield from counts(value, f"{prefix}{key}.")
        elif type(value) is int:
            yield prefix + key


def test_every_count_has_a_limit():
    plain = checked(BASE).model_dump(include={"lei2018", "wang2016", "theorems", "beyond"})
    for key in counts(plain):
        assert refusal(key, 10**19).startswith(f"{key}: ")


@pytest.mark.parametrize(
    ("key", "value", "message"),
    [
        ("wang2016.repeats", "1e9", "wang2016.repeats: may be at most 100,000"),
        ("lei2018.block", 100_001, "lei2018.block: may be at most 100,000"),
        ("lei2018.passes", 10**7, "lei2018.passes: may be at most 1,000,000"),
        ("lei2018.test_share", 1e-320, "cannot split"),
        ("claims.resamples", 10**9, "claims.resamples: may be at most 1,000,000"),
        ("wang2016.budgets", [9, 10**10], "wang2016.budgets: may be at most 1,000,000,000"),
        ("wang2016.c", [*MANY, 1e-9], "wang2016.c: may have at most 1,000 items"),
        ("wang2016.grids.sag", {"lambdas": MANY, "steps": MANY}, "1,000,064 points in grids"),
        ("wang2016.figure5", {"repeats": 10**5, "epochs": 1000}, "wang2016.figure5: 100,000 rep"),
        ("theorems.geometry", {"features": [10**6], "budget": 10**6}, "1,000,000 features × "),
        ("theorems.theorem10.thetas", [0.999999], "theorems.theorem10.thetas: T*"),
        ("wang2016", {"repeats": 5000, "block": 1}, "jobs, and the limit is 50,000"),
        ("robustness.controls.lei2018.block", 10**9, "robustness.controls.lei2018.block: may"),
    ],
)
def test_too_much_is_refused(key, value, message):
    assert message in refusal(key, value)


def test_the_variants_jobs_count_too():
    small = {"repeats": 1000, "block": 1}
    base = layered(*DEFAULTS, {"wang2016": small})
    checked(layered(BASE, {"wang2016": small}))
    assert "jobs, and the limit" in refusal("robustness.repeats", 1000, base)


def test_twenty_times_the_full_protocols_repeats_pass():
    more = {"wang2016": {"repeats": 10_000}, "lei2018": {"repeats": 240}}
    assert checked(layered(*DEFAULTS, more)).wang2016.repeats == 10_000


def test_the_docs_state_each_limit():
    page = (ROOT / "docs/workflow.md").read_text("utf-8")
    rows = page[page.index("## Limits") : page.index("## Reruns")].splitlines()
    for pattern, most in [*limits.LARGEST.items(), *limits.LONGEST.items()]:
        if (key := pattern.rpartition(".")[2]) not in ("seed", "*"):
            assert any(f"{key}`" in row and f"| {most:,} |" in row for row in rows), key
