"""Which labels are the same class, which are gaps, and which are quantities."""

import pandas as pd

from repass.data.cells import BLANKS, folded, text_of
from repass.data.columns import Column
from repass.data.kinds import CATEGORIES, FEW, reading_of


def tidy_labels(labels: pd.Series) -> pd.Series:
    """With one spelling for each class, or as numbers if they are quantities, such as prices."""
    if labels.dtype.kind == "O" and _are_quantities(column := Column(labels)):
        return pd.Series(column.numbers.values, labels.index, name=labels.name)
    return one_spelling(labels)


def _are_quantities(column: Column) -> bool:
    if column.kind.stated:
        return column.kind.name == "numbers"
    if len(column.counts) <= FEW:
        return pd.api.types.infer_dtype(column.values) == "decimal"
    if reading_of(column) is None or not column.numbers.distinct.size:
        return False
    # A word is a class among some numbers, and a gap among very many.
    return not column.numbers.unread or len(column.counts) > CATEGORIES


def one_spelling(labels: pd.Series) -> pd.Series:
    """Texts that differ in case, spacing or a full stop take the commonest, and blanks are gaps."""
    if labels.dtype.kind != "O":
        return labels
    keys = {label: folded(label) for label in labels.value_counts().index}  # the commonest first
    blanks = BLANKS - {"-"} if "+" in keys.values() else BLANKS
    spellings: dict[str, object] = {}
    tidy = {}
    for label, key in keys.items():
        spelt = text_of(label).strip() if isinstance(label, str | bytes) else label
        if key not in blanks:
            tidy[label] = spellings.setdefault(key.rstrip("."), spelt)
    if labels.dtype != "str" or any(tidy.get(label) != label for label in keys):
        labels = labels.astype(object).map(tidy)
    # With gaps they would be objects, which scikit-learn refuses even once the gaps are dropped.
    truths = labels.dtype == object and pd.api.types.infer_dtype(labels) == "boolean"
    return labels.astype("boolean") if truths else labels
