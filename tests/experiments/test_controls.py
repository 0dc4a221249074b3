"""The controls with runs of their own: the conclusion breaks, and does so for the stated reason."""

import pytest

from repass.claims.catalogue import KINDS, judged
from repass.claims.claim import Trial
from repass.data.download import load_dataset
from repass.data.split import splits_of
from repass.experiments import theorems
from repass.experiments.epochs import measure_example
from repass.experiments.passes import measure_passes
from repass.settings.checks import control_of, load_settings

OWN = control_of(load_settings())
MARGIN = OWN.claims.L4_to_L7.slope


def rows(claim, measured, control):
    trials = [Trial("", measured, 0, OWN.claims)]
    return judged(OWN.claims, {claim: trials}, control=control, together=False)


@pytest.mark.parametrize(
    ("claim", "obeying"),
    [
        ("L4", {"thetas": [0.75], "betas": []}),
        ("L5", {"thetas": [0.75]}),
        ("L6", {"step_share": 1}),
        ("L7", {"thetas": [0.6]}),
    ],
)
def test_a_theorems_rate_is_lost_with_its_condition(claim, obeying):
    name = KINDS[claim].reads

    def estimates(control, **changes):
        plan = getattr(OWN.theorems, name).model_copy(update=changes)
        curves = list(getattr(theorems, name)(plan, 0, range(30)))
        return rows(claim, curves, control)["estimate"]

    assert estimates(True).max() > 2 * MARGIN > estimates(False, **obeying).max()


def test_slowly_falling_steps_overfit_the_noisy_rows_and_the_papers_do_not():
    (name,) = OWN.lei2018.datasets
    plan = OWN.lei2018.model_copy(update={"thetas": [0.25, 0.51, 0.75]})
    data = load_dataset(name, OWN.datasets[name])
    splits = splits_of(data, "lei2018", plan.test_share, OWN.seed, range(12))
    measured = measure_passes(data, plan, OWN.seed, splits)
    assert rows("L1", measured, True)["verdict"].tolist() == ["not reproduced"]
    assert rows("L1", measured, False)["verdict"].tolist() == ["reproduced"] * 2


def test_in_w10s_control_the_primal_does_not_rise():
    table = rows("W10", measure_example(OWN.wang2016.figure6, OWN.seed), True)
    assert table.set_index("case")["verdict"]["the primal rises"] == "not reproduced"
