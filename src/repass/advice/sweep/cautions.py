"""What a reader must know before following the advice."""

from collections.abc import Iterator
from typing import Any

from repass.advice.sweep.table import ENOUGH_TO_CHOOSE
from repass.plans.wording import listed
from repass.wording import counted, percent

RARE = 0.2  # of the rows
FEW = 20  # rows of a class, with which a test set may well have none
WILD = 100  # one column's size over another's spread


def data_warnings(giveaways: list[str], class_rows: list[int], metric: str) -> Iterator[str]:
    for column in giveaways:
        yield (
            f"The column {column!r} alone tells every row's class. If it would not be known when "
            "predicting, remove it."
        )
    if (rarest := min(class_rows, default=FEW)) < FEW:
        yield f"One class has only {counted(rarest, 'row')}, so every result is rough."
    if len(class_rows) == 2 and metric == "error" and (share := rarest / sum(class_rows)) < RARE:
        yield (
            f"One class is only {percent(share, 1)} of the rows, so a low error can hide a low "
            "recall. If both classes matter, set the metric to balanced_error."
        )


def warnings_for(
    dataset: dict[str, Any], preparation: dict[str, Any], rows: list[dict[str, Any]], metric: str
) -> Iterator[str]:
    rarer = round(dataset["majority_error"] * dataset["rows"])
    counts = [rarer, dataset["rows"] - rarer]
    yield from data_warnings(preparation.get("giveaways", []), counts, metric)
    if beaten := [row for row in rows if not row["beats_majority"]]:
        majority = percent(beaten[0]["majority_error"])
        yield (
            f"{_at(beaten, rows)}, no model is measurably better than always guessing the majority"
            f" class, whose {metric.replace('_', ' ')} is {majority}."
        )
    if unsettled := [row for row in rows if not row["settled"]]:
        few = unsettled[0]["choosing_repeats"] < ENOUGH_TO_CHOOSE
        why = "" if few else " The winner did clearly worse on new splits."
        yield (
            f"{_at(unsettled, rows)}, the repeats are too few to choose a setting reliably.{why}"
            " The stated error is still its own, but more repeats may find a better one."
        )
    if (ratio := preparation["scale_ratio"]) > WILD and set(preparation["steps"]) <= {"Normalizer"}:
        yield (
            f"The columns' scales differ wildly, by a factor of about {ratio:.2g}, which cripples "
            "these solvers. Use --scale."
        )


def _at(some: list[dict[str, Any]], rows: list[dict[str, Any]]) -> str:
    budgets = listed(f"{row['budget']:,}" for row in some)
    return "At every budget" if len(some) == len(rows) > 1 else f"At T = {budgets}"


def notes_for(dataset: dict[str, Any], preparation: dict[str, Any]) -> Iterator[str]:
    positive = preparation["positive"]
    labels = f"y == {positive}" if preparation["against_rest"] else "y"
    yield (
        f"Call model.fit(X, {labels}) on your rows as they were read. It prepares the columns, and "
        "trains on a random sample of max_samples rows."
    )
    if preparation["columns"] and dataset.get("files"):
        yield "X, y = repass.read_table(FILE, target=COLUMN) reads a table as the study did."
    if positive:
        yield f"Precision and recall are those of the class {positive}."
    if unlabelled := preparation["unlabelled"]:
        yield f"{counted(unlabelled, 'row')} had no label, and took no part. Drop such rows first."
    yield f"Always guessing the majority class has error {percent(dataset['majority_error'])}."
    if "; " in dataset["files"]:
        yield f"The files {dataset['files']} were pooled, so none was held out as a test set."
    yield (
        f"The rows are split at random, and {percent(dataset['twin_share'], 1)} of test rows have "
        "an identical twin in the training pool."
    )
    if not preparation["intercept"]:
        yield "The models have no intercept. --intercept adds one."
