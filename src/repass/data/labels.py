"""Which labels are the same class, which are gaps, and which are quantities."""

import pandas as pd

from repass.data.cells import BLANKS, folded, text_of
from repass.data.columns import Column
from repass.data.kinds import CATEGORIES, FEW, holds_numbers, stated_kind


def tidy_labels(labels: pd.Series) -> pd.Series:
    """With one spelling for each class, or as numbers if they are quantities, such as prices."""
    column = Column(labels, stated_kind(labels))
    if labels.dtype.kind != "O" or column.kind.name in ("categories", "words"):
        return one_spelling(labels)
    typed = pd.api.types.infer_dtype(labels) in ("decimal", "floating", "mixed-integer-float")
    many = len(column.counts) > FEW and holds_numbers(column)
    # A word is a class among some numbers, and a gap among very many.
    if (
        typed
        or column.kind.stated
        or (many and (not column.unread or len(column.counts) > CATEGORIES))
    ):
        return pd.Series(column.numbers, labels.index, name=labels.name)
    return one_spelling(labels)


def one_spelling(labels: pd.Series) -> pd.Series:
    """Texts that differ in case, spacing or a full stop take the commonest, and blanks are gaps."""
    if labels.dtype.kind != "O":
        return labels
    keys = {label: folded(label) for label in labels.value_counts().index}  # the commonest first
    blanks = BLANKS - {"-"} if "+" in keys.values() else BLANKS
    spellings, tidy = {}, {}
    for label, key in keys.items():
        spelt = text_of(label).strip() if isinstance(label, str | bytes) else label
        if key not in blanks:
            tidy[label] = spellings.setdefault(key.rstrip("."), spelt)
    labels = labels.astype(object).map(tidy)
    # With gaps they would be objects, which scikit-learn refuses even once the gaps are dropped.
    truths = labels.dtype == object and pd.api.types.infer_dtype(labels) == "boolean"
    return labels.astype("boolean") if truths else labels
