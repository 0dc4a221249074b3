import argparse
import importlib
import warnings

import numpy as np
from sklearn.exceptions import ConvergenceWarning

PARTS = ["training", "averaging", "ladder", "objective", "advice", "worth"]

parser = argparse.ArgumentParser(prog="benchmarks/run", description="Measure repass.")
parser.add_argument("part", choices=PARTS)
parser.add_argument("datasets", nargs="*", help="those to run on, in place of the part's own")
arguments = parser.parse_args()

# Runs are cut short on purpose, and the grids' longest steps diverge.
warnings.simplefilter("ignore", ConvergenceWarning)
np.seterr(over="ignore", invalid="ignore")

module = importlib.import_module(f"benchmarks.{arguments.part}")
print(module.__doc__, flush=True)
module.main(*arguments.datasets)
