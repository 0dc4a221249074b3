"""The sweep's data, splits and grids, as the pipeline makes them."""

import functools
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

from repass import load_dataset, load_settings
from repass.data.dataset import Dataset, mean_square_norm
from repass.data.split import split_of
from repass.solvers.finding import load_solver
from repass.solvers.grids import absolute_grid
from repass.solvers.rows import Rows, specialised

SETTINGS = load_settings()
SWEEP = SETTINGS.wang2016
SOLVERS = {name: load_solver(reference) for name, reference in SETTINGS.solvers.items()}
# With gisette's stand-in, since a mirror may lack the whole.
EVERY_DATASET = sorted({*SETTINGS.lei2018.datasets, *SWEEP.datasets, "gisette-1k"} - {"gisette"})


class Data(NamedTuple):
    name: str
    dataset: Dataset
    matrix: csr_matrix
    rows: Rows
    mean_square_norm: float

    def grid(self, solver: str) -> tuple[NDArray, NDArray]:
        return absolute_grid(self.mean_square_norm, **SWEEP.grids[solver].model_dump())

    def split(self) -> tuple[NDArray, NDArray]:
        return split_of(self.dataset, "wang2016", SWEEP.test_share, SETTINGS.seed, 0)

    def sample(self, size: int) -> Rows:
        return specialised(self.rows.take(self.split()[0][:size]))

    def training_rows(self, most: int = 100_000) -> tuple[csr_matrix, NDArray]:
        chosen = self.split()[0][:most]
        return self.matrix[chosen], self.rows.y[chosen]


@functools.cache
def load(name: str) -> Data:
    data = load_dataset(name, SETTINGS.datasets[name])
    matrix = csr_matrix((data.values, data.indices, data.indptr.astype(np.int32)))
    rows = Rows.from_csr(matrix, data.labels)
    return Data(name, data, matrix, rows, mean_square_norm(rows.values, rows.size))
