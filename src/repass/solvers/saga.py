"""SAGA: w ← (1 − ηλ)·w + η·((ℓ̃′ − ℓ′)·x + G/(rows seen so far, this one included)).

ℓ̃′ is the row's slope at its last visit, or 0, and G sums −ℓ̃′·x over the rows before this step.
"""

from repass.solvers.facts import Facts
from repass.solvers.sag import SAG


class SAGA(SAG):
    facts = Facts("SAGA", "#D55E00", ("lambdas", "steps"), "smooth", outputs=("last", "tail"))
    unbiased = True


SOLVER = SAGA
