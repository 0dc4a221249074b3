"""Solvers that reuse their training data, and the experiments that measure what it gains."""

import time

import lazy_loader

_IMPORTED_AT = time.time_ns()  # a source file that is younger may differ from the loaded code

# The names are in __init__.pyi. Each loads on first use, since few jobs need scikit-learn.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
