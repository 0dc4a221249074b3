"""The one measurement: held-out loss by rows and passes, and the choices that it gives."""

from collections.abc import Iterable
from functools import partial
from math import nan
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import clone
from sklearn.pipeline import make_pipeline
from sklearn.utils.parallel import Parallel, delayed  # which pass set_config on to the threads
from threadpoolctl import ThreadpoolController
from tqdm.auto import tqdm

from repass.advice.blocks import Blocks
from repass.analysis.intervals import Interval
from repass.errors import InputError
from repass.learning.criteria import outranked, row_losses
from repass.learning.damped_saga import LinearTrainer
from repass.learning.examples import Examples
from repass.learning.folds import Fold
from repass.learning.trainer import Trainer

BAR = "Measuring {desc}: {percentage:3.0f}%|{bar}| {remaining} left"
SIZES, LEAST_SIZE = 7, 15  # each size is half the last
MOST_PASSES = 256
STILL = 0.005  # if four times the passes gain less than this share, the error has stopped moving
HARM = 2  # standard errors by which fewer rows must win, as they have several chances at luck
RANKED = 1000  # held-out rows of a fold, at most, that give the AUC beside another metric
THREADS = ThreadpoolController()

Cell = tuple[int, int]  # rows, passes


class Candidate(NamedTuple):
    name: str  # in a sentence
    model: Any
    steps: list  # that prepare the columns
    left_out: dict  # the columns that this model does without, and why
    linear: bool = False  # it is ours, whose settings and passes are tuned

    def pipeline(self) -> Any:
        *steps, model = clone([*self.steps, self.model], safe=False)
        return make_pipeline(*steps, model) if steps or self.linear else model

    def trainer(self) -> Trainer | LinearTrainer:
        if not self.linear:
            return Trainer(self.pipeline())
        return LinearTrainer(make_pipeline(*self.steps, "passthrough"), self.model.fit_intercept)


class Pick(NamedTuple):
    rows: int
    passes: int
    setting: int  # its place among the trainer's
    sums: NDArray  # each block's loss, under the choice that the other blocks make
    error: Interval


class ErrorMap(NamedTuple):
    candidate: Candidate
    blocks: Blocks
    losses: dict[Cell, NDArray]  # [loss or loss to tune by, block, setting]
    tallies: dict[Cell, NDArray]  # [found, predicted or all positives, or the AUC; setting]

    @property
    def sizes(self) -> list[int]:
        return sorted({rows for rows, _ in self.losses}, reverse=True)

    @property
    def passes(self) -> list[int]:
        return sorted({passes for _, passes in self.losses})

    def pick(self, *cells: Cell) -> Pick:
        """The best setting in any of these cells."""
        losses, tuning = np.concatenate([self.losses[cell] for cell in cells], axis=2)
        total = tuning.sum(axis=0)
        sums = losses[np.arange(len(losses)), (total - tuning).argmin(axis=1)]
        cell, setting = divmod(int(total.argmin()), len(total) // len(cells))
        return Pick(*cells[cell], setting, sums, self.blocks.error(sums))

    def trained(self, *sizes: int) -> Pick:
        """The best of these sizes, after the most passes."""
        return self.pick(*((size, self.passes[-1]) for size in sizes))

    def curve(self, sizes: list[int]) -> pd.DataFrame:
        rows = [(*cell, *self.pick(cell).error) for cell in sorted(self.losses) if cell[0] in sizes]
        curve = pd.DataFrame(rows, columns=["rows", "passes", "error", "low", "high"])
        return curve if self.candidate.linear else curve.assign(passes=nan)


class Testbed:
    """The folds on which every model is measured."""

    def __init__(
        self,
        examples: Examples,
        folds: list[Fold],
        block_of: NDArray,
        by_time: bool,
        seed: int,
        n_jobs: int | None,
    ) -> None:
        self.examples, self.folds, self.by_time = examples, folds, by_time
        self.seed, self.n_jobs = seed, n_jobs
        self.blocks = Blocks(examples.metric, examples.y, [fold.test for fold in folds], block_of)
        # This size stands for a whole training part, and others for their share of one.
        self.most = most = round(np.mean([len(fold.train) for fold in folds]))
        self.sizes = [most >> k for k in range(SIZES) if k < 3 or most >> k >= LEAST_SIZE]
        self.shippable = self.sizes if by_time else [most]  # only the latest rows can beat them all

    def to_ship(self, errors: ErrorMap) -> Pick:
        """All the rows, unless fewer are measurably better."""
        whole = errors.trained(self.most)
        best = errors.trained(*(size for size in self.shippable if size in errors.sizes))
        fewer = best.rows < whole.rows and self.blocks.beats(best.sums, whole.sums, HARM)
        return best if fewer else whole

    def measure(self, candidate: Candidate, sizes: Iterable[int]) -> ErrorMap:
        """A linear model's passes double until its error stops moving in the first fold."""
        sizes = sorted(set(sizes), reverse=True)
        with tqdm(desc=candidate.name, total=len(self.folds), leave=False, bar_format=BAR) as bar:
            in_fold = partial(self._fold, candidate, sizes, bar)
            parts = [in_fold(0, MOST_PASSES)] if candidate.linear else []
            passes, rest = parts[0].passes[-1] if parts else 1, range(len(parts), len(self.folds))
            threads = Parallel(self.n_jobs or -1, require="sharedmem")
            parts += threads(delayed(in_fold)(at, passes) for at in rest)
        cells = [cell for cell in parts[0].losses if all(cell in part.losses for part in parts)]
        losses = {cell: np.sum([part.losses[cell] for part in parts], axis=0) for cell in cells}
        tallies = {cell: np.mean([part.tallies[cell] for part in parts], axis=0) for cell in cells}
        return ErrorMap(candidate, self.blocks, losses, tallies)

    def _fold(
        self, candidate: Candidate, sizes: list[int], bar: tqdm, at: int, limit: int
    ) -> ErrorMap:
        fold, found = self.folds[at], ErrorMap(candidate, self.blocks, {}, {})
        scorer = candidate.trainer().scorer(self.examples, fold, self.seed + at)
        truth, to_blocks = self.examples.y[fold.test], self.blocks.weights[at]
        for size in sizes:
            rows, passes, least = max(round(size / self.most * len(fold.train)), 1), 0, []
            while passes < limit:
                passes = 2 * passes or 1
                try:
                    with THREADS.limit(limits=1, user_api="openmp"):  # the folds have the cores
                        scores = scorer(rows, passes)
                    if np.isnan(scores[0]).all():
                        raise InputError(f"estimator: its fit to {rows:,} rows diverged.")
                except ValueError:
                    if size == self.most:
                        raise
                    break  # some estimators, such as nearest neighbours, refuse so few rows
                by_row = row_losses(self.blocks.metric, scores, truth)
                loss, tuning = (to_blocks @ each for each in by_row)
                found.losses[size, passes] = np.array([loss, tuning])
                found.tallies[size, passes] = _tallies(scores, truth == 1, self.examples)
                least.append(tuning.sum(axis=0).min())
                is_still = passes >= 8 and least[-1] >= (1 - STILL) * least[-3]
                if is_still and at == 0 and size == self.most:
                    limit = passes
        bar.update()
        return found


def _tallies(scores: NDArray, positive: NDArray, examples: Examples) -> NDArray:
    if len(examples.classes) != 2:
        return np.full((4, scores.shape[2]), nan)
    head, own = scores[:RANKED, -1], positive[:RANKED]
    ordered = 1 - outranked(head[own], head[~own])
    auc = ordered.mean(axis=0) if own.any() else np.full(head.shape[1], 0.5)
    predicted = (scores[:, -1] > 0).astype(float)
    positives = np.full(len(auc), positive.sum())
    return np.array([positive @ predicted, predicted.sum(axis=0), positives, auc])
