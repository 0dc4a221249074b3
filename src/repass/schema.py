"""The keys of config.yaml, and the values that each may take. Any other key is an error."""

import re
from typing import Annotated, Any, Literal, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, create_model

T = TypeVar("T")


def _distinct(items: list) -> list:
    if len(set(items)) < len(items):
        raise ValueError("an item is listed twice")
    return items


def _number(value: Any) -> Any:
    """YAML reads 1e3 as text and `yes` as true, which would pass for 1."""
    if isinstance(value, bool):
        raise ValueError("Input should be a number")
    if isinstance(value, str) and re.fullmatch(r"[\d.]+[eE][+-]?\d+", value):
        return float(value)
    return value


Count = Annotated[int, Field(ge=1), BeforeValidator(_number)]
Positive = Annotated[float, Field(gt=0), BeforeValidator(_number)]
NonNegative = Annotated[float, Field(ge=0), BeforeValidator(_number)]
Norm = Annotated[float, Field(gt=1, le=2)]
Share = Annotated[float, Field(gt=0, lt=1)]
Fraction = Annotated[float, Field(gt=0, le=1), BeforeValidator(_number)]
Distinct = Annotated[list[T], AfterValidator(_distinct)]
Ascending = Annotated[Distinct[T], Field(min_length=1), AfterValidator(sorted)]
Few = Annotated[Distinct[T], Field(min_length=1, max_length=32)]  # to be trained side by side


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
    lambdas: Few[Positive]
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


class Synthetic(Repeated):
    noise: NonNegative
    checkpoints_per_doubling: Count


class Decaying(Section):
    thetas: Few[Annotated[float, Field(ge=0, lt=1)]]
    betas: Distinct[Positive]


class Cube(Synthetic):
    optimum: Annotated[list[float], Field(min_length=1, max_length=16)]  # it has 2^d corners
    budget: Count
    fit_from: Count


class Theorem3(Cube, Decaying):
    pass


class Theorem4(Cube, Decaying):
    ps: Few[Norm]


class Theorem8(Cube):
    ps: Few[Norm]
    l1: NonNegative
    l2: Positive


class Theorem10(Synthetic, Decaying):
    gamma: Positive
    centres: list[float]
    heights: list[float]
    test_points: Count
    rows: Count
    passes: Count
    fit_from_passes: Count
    sizes: Ascending[Count]
    fit_from_size: Count


class Geometry(Synthetic):
    features: Ascending[Count]
    optimum: Annotated[list[float], Field(min_length=1)]
    budget: Count
    first_checkpoint: Count
    ps: Few[Norm]
    l1s: Distinct[Positive]
    largest_step: Positive
    halvings: Annotated[int, Field(ge=0, lt=32)]


class Theorems(Section):
    theorem3: Theorem3
    theorem4: Theorem4
    theorem8: Theorem8
    theorem10: Theorem10
    geometry: Geometry


def _margins(**kinds: Any) -> Any:
    fields: dict[str, Any] = {key: (kind, ...) for key, kind in kinds.items()}
    return create_model("Margins", __base__=Section, **fields)


Claims: Any = _margins(
    L1=_margins(relative=NonNegative, absolute=NonNegative),
    L2=_margins(relative=NonNegative, datasets=Distinct[str]),
    L3=_margins(within=NonNegative, ratio=Positive),
    L4_to_L7=_margins(slope=NonNegative),
    W1=_margins(relative=NonNegative),
    W3=_margins(budget=Count, datasets=Distinct[str]),
    W5=_margins(low=Fraction, high=Fraction),
    W6=_margins(below=list[Fraction], above=list[Fraction]),
    W7=_margins(low=Fraction, high=Fraction),
    W9=_margins(
        regularisation=Positive,
        first_epoch=Count,
        primal=Share,
        dual=Share,
        iid=Annotated[list[Share], Field(min_length=2, max_length=2)],
    ),
    W11=_margins(share=Share),
    resamples=Count,
)


class Settings(Section):
    out: str
    seed: int
    synthetic: bool
    datasets: dict[str, Dataset]
    extra_datasets: dict[str, Dataset]
    lei2018: Lei2018
    wang2016: Wang2016
    theorems: Theorems
    claims: Claims
