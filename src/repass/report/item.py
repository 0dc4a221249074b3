"""A figure or table of the report, as one object."""

from collections.abc import Callable, Mapping, Sequence
from operator import attrgetter
from typing import TYPE_CHECKING, Any, NamedTuple

from repass.report.folder import Folder

if TYPE_CHECKING:  # so that drawing does not depend on the settings' code
    from repass.settings.model import Settings

FIGURE = ("pdf", "png")
TABLE = ("csv", "md", "tex")
synthetic, reused = attrgetter("synthetic"), attrgetter("reused_datasets")  # for `when`


class Table(NamedTuple):
    header: Sequence[str]
    rows: Sequence[Sequence[str]]  # plain text
    align: str  # a letter for each column: l, r, or p for prose that wraps


class Item(NamedTuple):
    name: str  # its path in the figures folder, with no suffix
    title: str
    place: float  # its order in the supplement, which shows all that the article itself does not
    sources: tuple[str, ...]  # the summaries that it reads, besides provenance.csv
    when: Callable[["Settings"], object]  # true if a run can make it
    make: Callable[[Folder], Any]  # its Figure, or its unrounded numbers and their Table
    suffixes: tuple[str, ...] = FIGURE
    caption: str = ""  # a Jinja template; by default, the file `caption_file`
    caption_values: Mapping[str, Any] = {}  # besides `name` and `run` (for a table, a Folder)
    module: str = ""  # the catalogue fills in this and the label
    label: str = ""  # such as "Figure 2", "Table S1" or "Wang et al.'s Figure 7"

    @property
    def caption_file(self) -> str:
        return f"captions/{self.module.rpartition('.')[2]}.txt"

    @property
    def folder(self) -> str:
        return self.name.partition("/")[0]

    @property
    def is_figure(self) -> bool:
        return self.suffixes == FIGURE

    @property
    def files(self) -> list[str]:
        return [f"{self.name}.{suffix}" for suffix in self.suffixes]


def swept(solver: str = "", sampling: str = "") -> Callable[["Settings"], object]:
    """Whether wang2016's sweep runs, with this solver and this sampling if they are given."""
    return lambda settings: (
        settings.wang2016.datasets
        and (not solver or solver in settings.wang2016.solvers)
        and (not sampling or sampling in settings.wang2016.samplings)
    )
