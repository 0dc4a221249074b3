"""The pipeline to ship, and the code that makes it."""

from inspect import signature
from typing import Any

import numpy as np
from sklearn.pipeline import make_pipeline

from repass.advice.error_map import ErrorMap, Pick
from repass.advice.models import SelectedRows
from repass.learning.damped_saga import PAIRS
from repass.learning.examples import Examples

IN_REPASS = {"TableEncoder": "repass.table_encoder", "RangeScaler": "repass.RangeScaler"}
TUNED = ("penalty", "step", "passes")  # which the code shows even at their defaults


class Shipping:
    """Has a model take the user's rows as `advise` did. `clock` is the column that `time` is."""

    def __init__(self, examples: Examples, y: Any, time: Any, clock: Any) -> None:
        self.task = "classification" if examples.classes else "regression"
        given, labels = np.ravel(y), examples.labels
        boxed = given.dtype == object and labels.dtype.kind != "U"  # scikit-learn refuses those
        self.as_given = all(examples.labelled) and not boxed and given.tolist() == labels.tolist()
        self.by_time = time is not None
        # A column's name, or nothing for rows in order, lets the model be fitted to a later table.
        in_order = time is None or (np.diff(examples.ranks(time, "time")) > 0).all()
        self.time = clock if clock is not None or in_order else time

    def pipeline(self, errors: ErrorMap, pick: Pick, **more: Any) -> Any:
        model = errors.candidate.pipeline()
        if errors.candidate.linear:
            penalty, step = PAIRS[pick.setting]
            model[-1].set_params(penalty=penalty, step=step, passes=pick.passes, **more)
        if self.by_time and pick.rows < errors.sizes[0]:
            return SelectedRows(model, self.task, latest=pick.rows, time=self.time)
        return model if self.as_given else SelectedRows(model, self.task)


def code_of(model: Any, kinds: dict) -> list[str]:
    """The imports, and then the lines that make `model`, whose encoder is told these `kinds`."""
    told = repr(kinds or None)
    if getattr(model, "latest", None):  # on so few rows, the encoder might decide otherwise
        told = f"repass.column_kinds(X, y, {told})"
    steps = [step for _, step in model.steps]
    lines = ["model = make_pipeline(", *(f"    {_call(step, kinds=told)}," for step in steps), ")"]
    if isinstance(model, SelectedRows):
        time = "time" if np.ndim(model.time) else repr(model.time)
        lines.append(f"model = {_call(model, estimator='model', time=time)}")
    imports = {
        f"from {maker.__module__.split('._')[0]} import {maker.__name__}"
        for maker in [make_pipeline, *map(type, [model, *steps])]
        if maker.__name__ not in [*IN_REPASS, "Pipeline"]
    }
    return ["\n".join(["import repass", *sorted(imports)]), "\n".join(lines)]


def _call(step: Any, **stand_ins: str) -> str:
    """With the arguments that are not the default. A stand-in is the code for one of them."""
    name, arguments = type(step).__name__, []
    for key, parameter in signature(type(step)).parameters.items():
        code = stand_ins.get(key) or repr(getattr(step, key))
        if key in TUNED or code != repr(parameter.default):
            arguments.append(f"{key}={code}")
    return f"{IN_REPASS.get(name, name)}({', '.join(arguments)})"
