"""Which jobs the variants add, and which claims they judge."""

import re

import numpy as np
import pytest

from repass.claims.catalogue import KINDS
from repass.data.download import load_dataset
from repass.errors import InputError
from repass.experiments.recycling import measure_sweep
from repass.pipeline.archive import save
from repass.pipeline.evidence import read
from repass.pipeline.planning import RunPlan, files_of
from repass.settings.checks import load_settings


def plan_of(settings):
    return RunPlan(settings, lambda job: "{}{}/{}/{}/{}.npz".format(*job))


FULL = plan_of(load_settings())
W = [f"W{n}" for n in range(1, 13)]
ON_DATA = ["L1", "L2", "L3", *W[:9], "W11", "W12"]


def plan_with(preset="full", **variants):
    changes = {"variants": variants, "robustness": {"variants": list(variants)}}
    return plan_of(load_settings(preset, changes))


def files(by_claim):
    return files_of([each for own in by_claim.values() for each in own])


def added(plan, variant):
    return {file for file in files(plan.variants[variant]) if "@" in file}


@pytest.mark.parametrize(
    ("variant", "claims", "jobs"),
    [
        ("baseline", list(KINDS), 0),
        ("averaged", W[:8], 0),
        ("svrg-free-snapshots", ["W2", "W7"], 5 * 2),
        ("wider-grids", ["W2", "W7", "W8"], 2 * 5 * 2),
        ("unit-rows", ON_DATA, 6 * 6 + 5 * (4 * 2 + 2 + 1)),
        ("named-datasets", ON_DATA[3:], 0),
        ("simultaneous", list(KINDS), 0),
        ("error-rate", ["L1", "L2", "L3"], 0),
        ("example-lambda", ["W10"], 0),
    ],
)
def test_a_variant_judges_what_it_affects_and_runs_what_it_changes(variant, claims, jobs):
    assert (list(FULL.variants[variant]), len(added(FULL, variant))) == (claims, jobs)


def test_only_a_variant_that_needs_no_new_runs_reads_all_the_repeats():
    def extent(by_claim):
        swept = [each for own in by_claim.values() for each in own if each.experiment == "sweep"]
        return {(each.repeats, len(each.options["c"])) for each in swept}

    assert list(FULL.on_whole_run) == [
        "named-datasets",
        "simultaneous",
        "error-rate",
        "example-lambda",
    ]
    assert extent(FULL.variants["named-datasets"]) == {(500, 0)}
    for own in (FULL.variants["baseline"], FULL.variants["wider-grids"], FULL.controls):
        assert extent(own) == {(100, 15)}


def test_dropping_twins_repeats_no_run_on_a_dataset_that_has_none():
    assert {file.split("/")[1].partition("@")[0] for file in added(FULL, "no-twins")} == {
        *("a9a", "gisette", "phishing", "splice", "svmguide1", "w8a")
    }


def test_other_files_under_such_a_datasets_name_do_lose_their_twins():
    changes = {"every_dataset": {"drop_twins": True}}
    assert not load_settings("full", changes).datasets["mushrooms"].drop_twins
    changes["datasets"] = {"mushrooms": {"files": ["https://example.org/other"]}}
    assert load_settings("full", changes).datasets["mushrooms"].drop_twins


def test_variants_share_their_jobs():
    grid = {"lambdas": [0.5]}
    plan = plan_with(
        a={"wang2016": {"grids": {"sag": grid}}},
        b={"wang2016": {"grids": {"sag": grid, "sdca": grid}}},
    )
    assert set() < added(plan, "a") < added(plan, "b")


def test_a_variant_has_no_more_repeats_or_datasets_than_the_run():
    more = {"wang2016": {"repeats": 99, "datasets": ["covtype", "digits-odd-even"]}}
    plan = plan_with(
        "demo",
        more=more | {"robustness": {"repeats": 99, "datasets": []}},
        none={"wang2016": {"datasets": ["covtype"]}},
    )
    assert [(each.dataset, each.repeats) for each in plan.variants["more"]["W1"]] == [
        ("digits-odd-even", 8)
    ]
    assert plan.variants["none"] == {}


def test_every_claim_has_a_control_and_a_study_runs_none():
    assert list(FULL.controls) == list(KINDS)
    study = plan_of(load_settings("study", {"wang2016": {"datasets": ["a9a"]}}))
    assert study.variants == study.controls == {}


def test_the_thin_grid_has_every_c_that_a_rule_names():
    claims, kept = FULL.settings.claims, set(FULL.settings.robustness.c)
    named = {
        *claims.W6.below,
        *claims.W6.above,
        *dict(claims.W5).values(),
        *dict(claims.W7).values(),
    }
    assert named <= kept <= set(FULL.settings.wang2016.c)


def test_the_runs_own_blocks_read_as_if_they_had_been_run_thin(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    small = {"wang2016": {"budgets": [200], "repeats": 3, "block": 3}, "robustness": {"repeats": 2}}
    settings = load_settings("demo", small)
    evidence = plan_of(settings).variants["baseline"]["W4"][0]
    data = load_dataset(evidence.dataset, settings.datasets[evidence.dataset])
    whole = measure_sweep(data, settings.sweep("sdca"), settings.seed, range(3))
    save(tmp_path / f"sweep/{data.name}/sdca/0.npz", whole)
    thin = settings.sweep("sdca").model_copy(update={"c": settings.robustness.c})
    np.testing.assert_equal(
        read(evidence)["sdca"], measure_sweep(data, thin, settings.seed, range(2))
    )


@pytest.mark.parametrize(
    ("variants", "message"),
    [
        ({"a": {"wang2016": {"los": "hinge"}}}, "variants.a.wang2016.los: there is no such key"),
        ({"a": {"wang2016": {"datasets": ["covtyp"]}}}, "Did you mean covtype?"),
        ({"a": {"wang2016": {"options": {"svrg": {"warm": False}}}}}, "free_snapshots and warm_up"),
        ({"a": {"wang2016": {"options": {"svrg": {"warm_up": "never"}}}}}, "true or false"),
        ({"a/b": {}}, "variants.a/b: the name should be one word"),
        ({"baseline": {}}, "other than baseline"),
    ],
)
def test_a_bad_variant_is_refused_by_name(variants, message):
    with pytest.raises(InputError, match=re.escape(message)):
        plan_with(**variants)


def test_a_listed_variant_must_be_defined():
    with pytest.raises(InputError, match="Did you mean no-twins"):
        load_settings("full", {"robustness": {"variants": ["no-twin"]}})


def test_too_many_jobs_are_refused():
    with pytest.raises(InputError, match="may have 50,000 jobs"):
        plan_of(load_settings("full", {"wang2016": {"repeats": 5000, "block": 1}}))
