"""What a reader must know before following the advice."""

from collections.abc import Iterator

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
