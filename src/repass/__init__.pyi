from .advice.api import advise as advise
from .data.download import load_dataset as load_dataset
from .data.encoder import table_encoder as table_encoder
from .data.kinds import column_kinds as column_kinds
from .data.libsvm import read_libsvm as read_libsvm
from .data.scaling import RangeScaler as RangeScaler
from .data.table import read_table as read_table
from .estimators.kernel_sgd import KernelSGDClassifier as KernelSGDClassifier
from .estimators.mirror_descent import MirrorDescentClassifier as MirrorDescentClassifier
from .estimators.mirror_descent import MirrorDescentRegressor as MirrorDescentRegressor
from .estimators.regularised import PegasosClassifier as PegasosClassifier
from .estimators.regularised import SAGAClassifier as SAGAClassifier
from .estimators.regularised import SAGClassifier as SAGClassifier
from .estimators.regularised import SDCAClassifier as SDCAClassifier
from .estimators.regularised import SVRGClassifier as SVRGClassifier
from .estimators.tuned import SDCAClassifierCV as SDCAClassifierCV
from .experiments.recycling import measure_sweep as measure_sweep
from .settings.checks import load_settings as load_settings
from .valuation.api import worth as worth

_IMPORTED_AT: int
