"""SGD with a constant step: w ← (1 − ηλ)·w − η·ℓ′·x."""

import sys

from repass.solvers.facts import Facts
from repass.solvers.svrg import SVRG


class ConstantSGD(SVRG):
    """SVRG that never takes its first snapshot."""

    facts = Facts(tunes=("lambdas", "steps"), outputs=("last", "tail"))

    def start(self) -> None:
        super().start()
        self.stage_end = sys.maxsize
