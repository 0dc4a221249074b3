"""Solvers that reuse their training data, and the experiments that measure what it gains."""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from repass.api import advise as advise
    from repass.data.encoder import table_encoder as table_encoder
    from repass.data.libsvm import read_libsvm as read_libsvm
    from repass.data.loading import load_dataset as load_dataset
    from repass.data.scaling import RangeScaler as RangeScaler
    from repass.data.table import read_table as read_table
    from repass.estimators.kernel_sgd import KernelSGDClassifier as KernelSGDClassifier
    from repass.estimators.mirror_descent import MirrorDescentClassifier as MirrorDescentClassifier
    from repass.estimators.mirror_descent import MirrorDescentRegressor as MirrorDescentRegressor
    from repass.estimators.regularised import PegasosClassifier as PegasosClassifier
    from repass.estimators.regularised import SAGAClassifier as SAGAClassifier
    from repass.estimators.regularised import SAGClassifier as SAGClassifier
    from repass.estimators.regularised import SDCAClassifier as SDCAClassifier
    from repass.estimators.regularised import SVRGClassifier as SVRGClassifier
    from repass.estimators.tuned import SDCAClassifierCV as SDCAClassifierCV
    from repass.experiments.recycling import measure_sweep as measure_sweep
    from repass.settings.checks import load_settings as load_settings

# Loaded on first use: every job of the pipeline imports this package, and few need scikit-learn.
_HOMES = {
    "KernelSGDClassifier": "estimators.kernel_sgd",
    "MirrorDescentClassifier": "estimators.mirror_descent",
    "MirrorDescentRegressor": "estimators.mirror_descent",
    "PegasosClassifier": "estimators.regularised",
    "RangeScaler": "data.scaling",
    "SAGAClassifier": "estimators.regularised",
    "SAGClassifier": "estimators.regularised",
    "SDCAClassifier": "estimators.regularised",
    "SDCAClassifierCV": "estimators.tuned",
    "SVRGClassifier": "estimators.regularised",
    "advise": "api",
    "load_dataset": "data.loading",
    "load_settings": "settings.checks",
    "measure_sweep": "experiments.recycling",
    "read_libsvm": "data.libsvm",
    "read_table": "data.table",
    "table_encoder": "data.encoder",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'repass' has no attribute {name!r}")
    return getattr(importlib.import_module(f"repass.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
