from pkgutil import resolve_name
from typing import get_args

import pytest
from simulated_summaries import settings_with

from repass.report.choices import choices_for
from repass.settings.model import Settings


def every_choice(prepared=None, **changes):
    by_paper = choices_for(settings_with(**changes), prepared or {})
    return [choice for choices in by_paper.values() for choice in choices]


def words(**changes):
    return " ".join(f"{choice.text} {choice.reason}" for choice in every_choice(**changes))


def test_each_choice_names_real_settings_or_a_real_function():
    for choice in every_choice():
        assert choice.settings or choice.fixed_in, choice.text
        if choice.fixed_in:
            assert callable(resolve_name(f"repass.{choice.fixed_in}"))
        for key in choice.settings:
            kind = Settings
            for part in key.split("."):
                kind = get_args(kind)[1] if part == "NAME" else kind.model_fields[part].annotation


@pytest.mark.parametrize(
    ("key", "value", "wording"),
    [
        ("seed", 7, "the seed 7,"),
        ("lei2018.test_share", 0.125, "holds out 12.5%"),
        ("lei2018.passes", 5000, "5,000 passes"),
        ("lei2018.passes", 10, "stops short"),
        ("lei2018.checkpoints_per_doubling", 3, "3 to a doubling"),
        ("wang2016.datasets", ["a", "b"], "runs on a and b,"),
        ("wang2016.budgets", [10, 30], "budgets of 10 and 30."),
        ("wang2016.loss", "logistic", "loss is logistic"),
        ("wang2016.figure2_budget", 3000, "up to 3,000"),
        ("wang2016.figure1.dimension", 99, "d = 99"),
        ("wang2016.figure5.rows", 77, "at most 77 rows"),
        ("wang2016.figure6.regularisation", 0.5, "uses λ = 0.5"),
    ],
)
def test_a_changed_setting_changes_the_choice_that_names_it(key, value, wording):
    for part in reversed(key.split(".")):
        value = {part: value}
    (choice,) = (choice for choice in every_choice(**value) if key in choice.settings)
    assert wording in f"{choice.text} {choice.reason}"
    assert wording not in words()


@pytest.mark.parametrize(
    ("change", "absent"),
    [
        ({"prepared": {"intercept": ["a"]}}, ["no intercept"]),
        ({"prepared": {"scale": ["a"]}}, ["No column is scaled"]),
        ({"prepared": {"unit_rows": ["a"], "drop_twins": ["a"]}}, ["not normalised", "are kept"]),
        ({"wang2016": {"options": {"svrg": {"free_snapshots": True}}}}, ["A snapshot costs"]),
        ({"wang2016": {"options": {"svrg": {"warm_up": False}}}}, ["an epoch of SGD"]),
        ({"synthetic": False}, ["theorems", "Figure 6"]),
        ({"lei2018": {"datasets": []}}, ["holds out", "Checkpoints"]),
        ({"wang2016": {"datasets": []}}, ["sweep", "W1 ", "W9", "Table 2"]),
        ({"wang2016": {"datasets": ["a"]}}, ["svmguide1", "covtype", "w8a"]),
        ({"wang2016": {"solvers": ["pegasos"]}}, ["SVRG", "Figures 3 and 4"]),
    ],
)
def test_what_does_not_apply_is_left_out(change, absent):
    for phrase in absent:
        assert phrase in words()
        assert phrase not in words(**change)
