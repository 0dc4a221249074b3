"""Where a dataset comes from, and how it is prepared."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator

from repass.plans.kinds import Count, Location, Number, Section


class File(Section):
    source: Location
    sha256: str | None = None
    md5: str | None = None
    parsed_sha256: str | None = None
    distinct: bool = False  # none of its rows has a twin in the dataset

    @property
    def checksums(self) -> dict[str, str | None]:
        return self.model_dump(include={"sha256", "md5", "parsed_sha256"})

    @property
    def is_url(self) -> bool:
        return self.source.startswith(("http://", "https://"))


def _files(files: Any) -> Any:
    """A path or URL stands for {source: it}, and one file for a list of one."""
    files = files if isinstance(files, list) else [files]
    return [file if isinstance(file, dict) else {"source": file} for file in files]


class Source(Section):
    retired = ("distinct",)

    files: Annotated[list[File], BeforeValidator(_files)] = []
    bundled: bool = False
    target: str | None = None  # with this, the files are tables, and this column holds the labels
    decimal: Literal[".", ","] | None = None
    sheet: str | None = None
    kinds: dict[str, str] = {}  # of the columns that should not be read as their cells suggest
    drop: list[str] = []
    positive: Annotated[str, BeforeValidator(str)] | None = None  # a label, against the rest
    above: Number | None = None  # a cut: the labels above it, against the rest
    scale: bool = False
    unit_rows: bool = False
    intercept: bool = False
    drop_twins: bool = False
    title: str | None = None
    rows: Count | None = None
    features: Count | None = None  # with this, files that have another shape are refused
    advice: str = ""

    @property
    def is_distinct(self) -> bool:
        """If so, a variant that drops twins needs no new runs."""
        return bool(self.files) and all(file.distinct for file in self.files)
