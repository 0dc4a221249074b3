"""Which texts are the same label or category, and the way from labels to two classes."""

import re
import unicodedata
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from repass.errors import InputError

BLANKS = {"", "?", "-", "--", "–", "—", ".", "na", "n/a", "#n/a", "<na>", "nan", "null", "\\n"}
BLANKS |= {"n.a.", "#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!"}
BLANKS |= {"0000-00-00", "9999-12-31"}  # a database's "no date"
ONE_AGAINST_THE_REST = (
    ". To study one against the rest, name it with --positive LABEL (`positive` in a config file,"
    " and y == LABEL in Python)"
)


def signs_of(labels: NDArray, name: str, positive: str | None = None) -> tuple[NDArray, str]:
    """+1 for the positive class and -1 for the rest, and that class as it is shown.

    Unless it is named, it is the larger of two numbers, or the rarer of two texts.
    """
    kind = type(labels[:1].tolist()[0])
    try:
        classes, counts = np.unique(labels, return_counts=True)
    except TypeError:
        raise InputError(f"{name}: the labels mix text with numbers") from None
    count = "one class" if len(classes) == 1 else f"{len(classes):,} classes"
    found = (
        f"{count} ({', '.join(map(_shown, classes[:5].tolist()))}{', ...' * (len(classes) > 5)})"
    )
    if len(classes) == 1 or (len(classes) > 2 and positive is None):
        cure = ONE_AGAINST_THE_REST * (len(classes) > 2)
        raise InputError(f"{name}: found {found}, but the experiments need exactly two{cure}")
    if positive is None:
        at = 0 if kind is str and counts[0] < counts[1] else 1
    elif named := [at for at, label in enumerate(classes.tolist()) if _means(positive, label)]:
        at = named[0]
    else:
        raise InputError(f"{name}: the positive label {positive!r} is not among its {found}")
    return np.where(labels == classes[at], 1.0, -1.0), _shown(classes.tolist()[at])


def tidy_labels(labels: Any) -> Any:
    """A pandas Series in which each class has its commonest spelling, and blanks are gaps."""
    if labels.dtype.kind == "O":
        spelling: dict[str, Any] = {}
        for label in (found := labels.value_counts().index):
            spelling.setdefault(folded(label), label.strip() if isinstance(label, str) else label)
        blanks = BLANKS - {"-"} if "+" in spelling else BLANKS
        kept = {label: spelling[folded(label)] for label in found if folded(label) not in blanks}
        labels = labels.astype(object).map(kept)
    # With gaps they would be objects, which scikit-learn refuses even once the gaps are dropped.
    truths = labels.dtype == object and labels.dropna().infer_objects().dtype == bool
    return labels.astype("boolean") if truths else labels


def folded(value: Any) -> str:
    """A value's text, without differences of case, spacing or type: 1.0 is "1"."""
    text = str(value)
    if not isinstance(value, str):  # a fourth decimal shows that the point marks no thousands
        text = re.sub(r"^-?\d+\.\d{3}$", r"\g<0>0", text.removesuffix(".0"))
    text = unicodedata.normalize("NFKC", text).replace("−", "-").casefold()
    text = text.removesuffix(" 00:00:00")
    return " ".join(text.split()).strip('"')


def _shown(label: object) -> str:
    return f"{label:.15g}" if isinstance(label, float) else repr(label)


def _means(typed: str, label: object) -> bool:
    with suppress(ValueError):
        if isinstance(label, int | float):
            return float(typed) == label
    return folded(typed) == folded(label)
