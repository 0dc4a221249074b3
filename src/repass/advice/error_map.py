"""The one measurement: held-out loss by rows and passes, and the choices that it gives."""

from collections.abc import Iterable
from math import nan
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.utils.parallel import Parallel, delayed  # which pass set_config on to the threads
from threadpoolctl import ThreadpoolController
from tqdm.auto import tqdm

from repass.advice.blocks import Blocks, Estimate
from repass.advice.recipe import Recipe
from repass.errors import InputError
from repass.learning.criteria import outranked, row_losses
from repass.learning.examples import Examples
from repass.learning.folds import Fold

BAR = "Measuring {desc}: {percentage:3.0f}%|{bar}| {remaining} left"
SIZES, LEAST_SIZE = 7, 15  # each size is half the last
MOST_PASSES = 256
STILL = 0.005  # if four times the passes gain less than this share, the error has stopped moving
RANKED = 1000  # held-out rows of a fold, at most, that give the AUC beside another metric
THREADS = ThreadpoolController()

Cell = tuple[int, int]  # rows, passes


class Pick(NamedTuple):
    rows: int
    passes: int
    setting: int  # its place among the trainer's
    sums: NDArray  # each block's loss, under the choice that the other blocks make
    error: Estimate


class ErrorMap(NamedTuple):
    recipe: Recipe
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
        return curve if self.recipe.linear else curve.assign(passes=nan)


class Testbed(NamedTuple):
    """The folds on which every model is measured."""

    examples: Examples
    folds: list[Fold]
    blocks: Blocks
    seed: int
    n_jobs: int | None
    by_time: bool

    @property
    def most(self) -> int:
        """The size that stands for a whole training part. Others stand for their share of one."""
        return round(np.mean([len(fold.train) for fold in self.folds]))

    @property
    def sizes(self) -> list[int]:
        return [self.most >> k for k in range(SIZES) if k < 3 or self.most >> k >= LEAST_SIZE]

    @property
    def shippable(self) -> list[int]:
        """Fewer rows can only be better if they are the latest."""
        return self.sizes if self.by_time else self.sizes[:1]

    def guessing(self) -> NDArray:
        """Each block's loss under the best constant."""
        y, tests = self.examples.y, (fold.test for fold in self.folds)
        return np.sum([self.blocks.guessed(y, y[test], at) for at, test in enumerate(tests)], 0)

    def measure(self, recipe: Recipe, sizes: Iterable[int]) -> ErrorMap:
        """A linear model's passes double until its error stops moving in the first fold."""
        sizes = sorted(set(sizes), reverse=True)
        with tqdm(desc=recipe.name, total=len(self.folds), leave=False, bar_format=BAR) as bar:
            parts = [self._fold(0, recipe, sizes, None, bar)] if recipe.linear else []
            passes = parts[0].passes[-1] if parts else 1
            rest = range(len(parts), len(self.folds))
            parallel = Parallel(self.n_jobs or -1, require="sharedmem")
            parts += parallel(delayed(self._fold)(at, recipe, sizes, passes, bar) for at in rest)
        cells = [cell for cell in parts[0].losses if all(cell in part.losses for part in parts)]
        losses = {cell: np.sum([part.losses[cell] for part in parts], axis=0) for cell in cells}
        tallies = {cell: np.mean([part.tallies[cell] for part in parts], axis=0) for cell in cells}
        return ErrorMap(recipe, self.blocks, losses, tallies)

    def _fold(
        self, at: int, recipe: Recipe, sizes: list[int], passes: int | None, bar: tqdm
    ) -> ErrorMap:
        most, fold, found = self.most, self.folds[at], ErrorMap(recipe, self.blocks, {}, {})
        scorer = recipe.trainer().scorer(self.examples, fold, self.seed + at)
        truth, to_blocks = self.examples.y[fold.test], self.blocks.weights[at]
        for size in sizes:
            rows, done, least = max(round(size / most * len(fold.train)), 1), 0, []
            while done != passes:
                done = 2 * done or 1
                try:
                    with THREADS.limit(limits=1, user_api="openmp"):  # the folds have the cores
                        scores = scorer(rows, done)
                    if np.isnan(scores[0]).all():
                        raise InputError(f"estimator: its fit to {rows:,} rows diverged.")
                except ValueError:
                    if size == most:
                        raise
                    break  # some estimators, such as nearest neighbours, refuse so few rows
                losses = [
                    to_blocks @ each for each in row_losses(self.blocks.metric, scores, truth)
                ]
                found.losses[size, done] = np.array(losses)
                found.tallies[size, done] = _tallies(scores, truth == 1, self.examples)
                least.append(losses[1].sum(axis=0).min())
                if not passes and _is_still(least, done):
                    passes = done
        bar.update()
        return found


def _is_still(least: list[float], passes: int) -> bool:
    return passes == MOST_PASSES or (passes >= 8 and least[-1] >= (1 - STILL) * least[-3])


def _tallies(scores: NDArray, positive: NDArray, examples: Examples) -> NDArray:
    if len(examples.classes) != 2:
        return np.full((4, scores.shape[2]), nan)
    head, own = scores[:RANKED, -1], positive[:RANKED]
    ordered = 1 - outranked(head[own], head[~own])
    auc = ordered.mean(axis=0) if own.any() else np.full(head.shape[1], 0.5)
    predicted = (scores[:, -1] > 0).astype(float)
    positives = np.full(len(auc), positive.sum())
    return np.array([positive @ predicted, predicted.sum(axis=0), positives, auc])
