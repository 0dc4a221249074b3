"""What the pipelines that earlier releases pickled need in order to predict as they did."""

import re
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd


def as_floats(frame: pd.DataFrame) -> np.ndarray:
    return frame.apply(pd.to_numeric).to_numpy(float, na_value=np.nan)


def as_text(frame: pd.DataFrame) -> np.ndarray:
    text = frame.astype(object).astype("string").fillna("")
    return text.apply(lambda column: column.str.strip().str.normalize("NFC")).to_numpy(object)


def format3_columns(state: dict) -> Iterator[tuple[Any, Any, dict]]:
    """Each column's name, its features and the fields of its kind, taken out of an encoder."""
    for name, (features, decimal, day_first) in state.pop("_columns", {}).items():
        order = {True: "dmy", False: "mdy", None: None}[day_first]
        is_date = hasattr(features, "cycles")  # whether its times had a zone was not kept
        unit = None if is_date else getattr(features, "unit", None)
        for text, place in [*getattr(features, "places", {}).items()]:
            plain = re.sub(r"^b'(?:\?|(.*))'$", r"\1", text)  # bytes were spelt b'text'
            features.places.setdefault(plain, place)
        yield name, features, {"decimal": decimal, "order": order, "unit": unit}
