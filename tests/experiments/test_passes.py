import numpy as np
import pytest
from scipy.sparse import csr_matrix
from textbook_descent import iterates, output

from repass.data.libsvm import read_libsvm
from repass.data.split import split
from repass.experiments.checkpoints import checkpoints
from repass.experiments.passes import passes_once
from repass.plans.lei2018 import Lei2018
from repass.solvers.losses import Hinge
from repass.solvers.rows import Rows
from repass.solvers.sampling import Order

THETAS = [0.25, 0.51, 0.75]
PLAN = Lei2018(
    test_share=0.2, passes=10, step=5, thetas=THETAS, first_checkpoint=1, checkpoints_per_doubling=3
)


def test_checkpoints_hold_the_first_every_power_of_two_and_the_last():
    assert list(checkpoints(100, 600, 2)) == [100, 128, 181, 256, 362, 512, 600]
    assert list(checkpoints(1, 4, 8)) == [1, 2, 3, 4]
    assert list(checkpoints(128, 40, 4)) == [40]


@pytest.mark.parametrize("first", [16, 1000])
def test_measures_the_suffix_average_on_the_test_rows(first):
    random = np.random.default_rng(0)
    x = random.standard_normal((50, 4))
    y = np.sign(x[:, 0] + random.standard_normal(50))
    train, test = (Rows.from_csr(csr_matrix(x[part]), y[part]) for part in np.s_[:30, 30:])
    plan = PLAN.model_copy(update={"first_checkpoint": first})
    times, risks, errors = passes_once(train, test, plan, 7)
    assert times[-1] == 300
    for lane, theta in enumerate(THETAS):
        steps = 5 * np.arange(1.0, 301) ** -theta
        path = iterates(x, y, Hinge(), Order(30, "iid", 7).between(0, 300), steps)
        scores = np.array([output(path[: t + 1], steps[:t], "suffix", 0) for t in times])
        margins = scores @ x[30:].T * y[30:]
        np.testing.assert_allclose(risks[0, lane], (1 - margins).clip(0).mean(1))
        np.testing.assert_allclose(errors[0, lane], (margins < 0).mean(1))


@pytest.mark.parametrize(
    ("files", "means", "deviations"),
    [
        (["a9a", "a9a.t"], [0.5188, 0.3596, 0.4152], [0.0136, 0.0059, 0.0292]),
        (["phishing"], [0.1456, 0.1507, 0.1853], [0.0095, 0.0077, 0.0086]),
    ],
)
def test_agrees_with_100_runs_of_another_implementation(mirror, files, means, deviations):
    x, labels = read_libsvm(*(mirror / name for name in files))
    rows = Rows.from_csr(x, np.where(labels == labels.max(), 1, -1))
    risks, t = [], 65_536
    for seed in range(100):
        train, test = map(rows.take, split(rows.size, 0.2, seed))
        plan = PLAN.model_copy(update={"passes": t / train.size, "first_checkpoint": t})
        risks.append(passes_once(train, test, plan, seed)[1][0, :, -1])
    stderr = np.hypot(np.std(risks, axis=0, ddof=1), deviations) / 10
    assert all(abs(np.mean(risks, axis=0) - means) < 4 * stderr)
