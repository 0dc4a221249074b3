"""Every figure and table, in the papers' order. The Snakefile loads this, so it stays light."""

from typing import Any, NamedTuple

FIGURE = ("pdf", "png")
TABLE = ("csv", "md", "tex")

DATASETS = "datasets.csv"
CURVES = "wang2016/curves.csv"
OPTIMA = "wang2016/optima.csv"
TARGETS = "wang2016/targets.csv"


class Item(NamedTuple):
    """A figure or table. Paths are relative to the figures folder."""

    name: str
    title: str
    suffixes: tuple[str, ...]
    sources: tuple[str, ...]  # every summary that it reads; the first holds its numbers
    solver: str | None = None  # set if it is about one solver
    sampling: str | None = None  # set if it is about one sampling

    @property
    def paper(self) -> str:
        return self.name.partition("/")[0]

    @property
    def files(self) -> list[str]:
        return [f"{self.name}.{suffix}" for suffix in self.suffixes]


def _synthetic(name: str, title: str, *more_sources: str) -> Item:
    return Item(name, title, FIGURE, (f"{name}.csv", *more_sources))


def _optima(name: str, title: str, solver: str, sampling: str | None = None) -> Item:
    return Item(f"wang2016/{name}", title, TABLE, (OPTIMA, DATASETS), solver, sampling)


_PASSES = ("lei2018/figure1.csv", DATASETS)
_SWEEP = (CURVES, OPTIMA, DATASETS)
_EPOCHS = ("wang2016/figure5.csv", DATASETS)
_TARGETS = (TARGETS, OPTIMA, DATASETS)

ITEMS = (
    Item("lei2018/figure1", "Figure 1: test risk against passes", FIGURE, _PASSES),
    Item("lei2018/figure1_error", "Figure 1's companion: misclassification", FIGURE, _PASSES),
    _synthetic("lei2018/theorem3", "Theorem 3: the iterates stay bounded"),
    _synthetic("lei2018/theorem4", "Theorem 4: the rate for convex objectives"),
    _synthetic("lei2018/theorem8", "Theorem 8: the rate for strongly convex objectives"),
    _synthetic("lei2018/theorem10", "Theorem 10: kernel SGD over many passes"),
    _synthetic("lei2018/geometry", "Why the mirror map matters"),
    _synthetic("wang2016/figure1", "Figure 1: the error decomposition"),
    Item("wang2016/figure2", "Figure 2: test error against c", FIGURE, _SWEEP),
    _optima("table1", "Table 1: SDCA's optimal c", "sdca"),
    Item("wang2016/table2", "Table 2: the datasets", TABLE, (DATASETS,)),
    Item("wang2016/figure3", "Figure 3: SDCA's time to a target error", FIGURE, _TARGETS, "sdca"),
    Item("wang2016/figure4", "Figure 4: SAG's time to a target error", FIGURE, _TARGETS, "sag"),
    Item("wang2016/figure5", "Figure 5: SDCA inside an epoch", FIGURE, _EPOCHS),
    _synthetic("wang2016/figure6", "Figure 6: the synthetic example", "wang2016/figure6_duals.csv"),
    Item("wang2016/figure7", "Figure 7: test error against c at every budget", FIGURE, _SWEEP),
    _optima("table3", "Table 3: SAG's optimal c, iid", "sag", "iid"),
    _optima("table4", "Table 4: SVRG's optimal c, iid", "svrg", "iid"),
    _optima("table5", "Table 5: SVRG's optimal c, permutation", "svrg", "permutation"),
    _optima("table_sgd", "Extra table: SGD's optimal c", "pegasos"),
    _optima(
        "table_sag_permutation", "Extra table: SAG's optimal c, permutation", "sag", "permutation"
    ),
)


def items_for(settings: dict[str, Any]) -> list[Item]:
    """The items that a run with these settings can make."""

    def can_make(item: Item) -> bool:
        if DATASETS not in item.sources:
            return settings["synthetic"]
        paper = settings[item.paper]
        return bool(
            paper["datasets"]
            and (item.solver is None or item.solver in paper["solvers"])
            and (item.sampling is None or item.sampling in paper["samplings"])
        )

    return [item for item in ITEMS if can_make(item)]
