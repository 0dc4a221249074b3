"""What a solver declares about itself, for the checks of the settings and for the report."""

import math
from typing import Any, Literal, NamedTuple


class Facts(NamedTuple):
    label: str = ""  # in figures and tables; by default, the name that the settings give it
    colour: str = "#555555"
    tunes: tuple[str, ...] | None = None  # the keys of its grid; None accepts any grid
    losses: Literal["any", "smooth", "dual"] = "any"  # `dual` ones have a `dual_step`
    note: str = ""  # what a reader of its curves should know
    outputs: tuple[str, ...] = ("last",)  # with "tail", it has a `recurrence`
    plain_sgd_from: float | None = None  # the c from which it is no more than constant-step SGD
    options: tuple[str, ...] = ()  # its class attributes that the settings may change

    def takes(self, loss: Any) -> bool:
        kinds = {"any": True, "smooth": is_smooth(loss), "dual": hasattr(loss, "dual_step")}
        return kinds[self.losses]


def is_smooth(loss: object) -> bool:
    return getattr(loss, "curvature", math.inf) < math.inf
