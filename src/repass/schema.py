"""The keys of config.yaml, and the values that each may take. Any other key is an error."""

from typing import Annotated, Any, Literal, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

T = TypeVar("T")


def _distinct(items: list) -> list:
    if len(set(items)) < len(items):
        raise ValueError("an item is listed twice")
    return items


Count = Annotated[int, Field(ge=1)]
Positive = Annotated[float, Field(gt=0)]
Share = Annotated[float, Field(gt=0, lt=1)]
Fraction = Annotated[float, Field(gt=0, le=1)]
Distinct = Annotated[list[T], AfterValidator(_distinct)]
Ascending = Annotated[Distinct[T], Field(min_length=1), AfterValidator(sorted)]


class Section(BaseModel):
    # Numbers may arrive as text: YAML reads 1e-4 so, and so does Snakemake's --config.
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, coerce_numbers_to_str=True)


class File(Section):
    source: Annotated[str, Field(min_length=1)]
    sha256: str | None = None
    md5: str | None = None
    parsed_sha256: str | None = None


def _files(files: Any) -> Any:
    """A path or URL stands for {source: it}, and one file for a list of one."""
    files = files if isinstance(files, list) else [files]
    return [file if isinstance(file, dict) else {"source": file} for file in files]


class Dataset(Section):
    files: Annotated[list[File], BeforeValidator(_files)] = []
    bundled: bool = False
    scale: bool = False
    intercept: bool = False
    title: str | None = None
    rows: Count | None = None
    advice: str = ""


class Repeated(Section):
    repeats: Count
    block: Count


class Lei2018(Repeated):
    datasets: Distinct[str]
    test_share: Share
    passes: Count
    step: Positive
    thetas: Annotated[Ascending[Annotated[float, Field(ge=0, le=1)]], Field(max_length=32)]
    first_checkpoint: Count
    checkpoints_per_doubling: Count


class Grid(Section):
    lambdas: Ascending[Positive]
    steps: Distinct[Positive] = []


class Figure1(Section):
    budget: Count
    dimension: Count
    square_norm: Positive


class Figure5(Repeated):
    rows: Count
    lambdas: Annotated[Distinct[Positive], Field(min_length=1, max_length=32)]
    epochs: Count
    points_per_epoch: Count


class Figure6(Section):
    regularisation: Positive
    epochs: Count


class Wang2016(Repeated):
    datasets: Distinct[str]
    test_share: Share
    budgets: Ascending[Count]
    c: Ascending[Fraction]
    samplings: Annotated[Distinct[Literal["iid", "permutation", "cyclic"]], Field(min_length=1)]
    solvers: Annotated[Distinct[str], Field(min_length=1)]
    grids: dict[str, Grid]
    figure2_budget: Count
    figure1: Figure1
    figure5: Figure5
    figure6: Figure6


class Settings(Section):
    out: str
    seed: int
    synthetic: bool
    datasets: dict[str, Dataset]
    extra_datasets: dict[str, Dataset]
    lei2018: Lei2018
    wang2016: Wang2016
    theorems: dict[str, Any]
    claims: dict[str, Any]
