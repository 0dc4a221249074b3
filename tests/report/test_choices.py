import re
from pkgutil import resolve_name
from typing import get_args

import pandas as pd
import pytest
from markdown_it import MarkdownIt
from markupsafe import Markup
from simulated_summaries import settings_with

from repass.report.text import MARKDOWN
from repass.settings.model import Settings


class Run:
    def __init__(self, settings, prepared):
        self.settings, self.recorded = settings, lambda section: prepared


def every_choice(flags=(), **changes):
    """As a reader sees them, for a dataset "a" with these flags."""
    settings = settings_with(**changes)
    text = MARKDOWN.get_template("supplement/choices.md").render(
        run=Run(settings, {flag: ["a"] for flag in flags}),
        lei=settings.lei2018,
        wang=settings.wang2016,
        defaults=settings_with(),
        shown=["beyond/averaging"],
        datasets=pd.DataFrame(
            [{"dataset": "a", "scaled": "scale" in flags, "intercept": "intercept" in flags}]
        ),
    )
    return [Markup(item).striptags() for item in MarkdownIt().render(text).split("<li>")[1:]]


def words(**changes):
    return " ".join(every_choice(**changes))


def test_each_choice_names_real_settings_or_a_real_function():
    ends = [re.search(r"(Set by|Fixed in) (.*?)\.(?: [A-Z].*)?$", each) for each in every_choice()]
    assert ends.count(None) == 1 and len(ends) > 25  # that one heads the datasets' flags
    for how, names in (end.groups() for end in ends if end):
        for name in re.split(", | and ", names):
            if how == "Fixed in":
                assert callable(resolve_name(f"repass.{name}"))
                continue
            kind = Settings
            for part in name.split("."):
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
    (choice,) = (choice for choice in every_choice(**value) if wording in choice)
    assert key.removesuffix(".dimension") in choice
    assert wording not in words()


@pytest.mark.parametrize(
    ("change", "absent"),
    [
        ({"flags": ["intercept"]}, ["no intercept"]),
        ({"flags": ["scale"]}, ["No column is scaled"]),
        ({"flags": ["unit_rows", "drop_twins"]}, ["not normalised", "are kept"]),
        ({"wang2016": {"options": {"svrg": {"free_snapshots": True}}}}, ["A snapshot costs"]),
        ({"wang2016": {"options": {"svrg": {"warm_up": False}}}}, ["an epoch of SGD"]),
        ({"synthetic": False}, ["theorems", "Figure 6"]),
        ({"lei2018": {"datasets": []}}, ["holds out", "Checkpoints"]),
        ({"wang2016": {"datasets": []}}, ["sweep", "W1 ", "Table 2"]),
        ({"wang2016": {"datasets": ["a"]}}, ["svmguide1", "covtype", "w8a"]),
        ({"wang2016": {"solvers": ["pegasos"]}}, ["SVRG", "Figures 3 and 4"]),
    ],
)
def test_what_does_not_apply_is_left_out(change, absent):
    for phrase in absent:
        assert phrase in words()
        assert phrase not in words(**change)
