"""The kinds of value that a setting may take."""

import functools
import re
from contextlib import suppress
from typing import Annotated, Any, ClassVar, TypeVar

import pydantic
from pydantic import AfterValidator, BeforeValidator, Field

T = TypeVar("T")

# Each limit is far above the full protocol's use.
LARGEST_BUDGET, MOST_REPEATS, MOST_ITEMS = 10**9, 100_000, 1000
FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def _distinct(items: list) -> list:
    if len(set(items)) < len(items):
        raise ValueError("an item is listed twice")
    return items


def _number(value: Any) -> Any:
    """Most spellings of a number arrive as text, and `true` would pass for 1."""
    if isinstance(value, bool):
        raise ValueError("Input should be a number")
    if not isinstance(value, str):
        return value
    if re.fullmatch(r"[+-]?0[0-7_]+", value) and abs(int(value.replace("_", ""))) > 7:
        raise ValueError("YAML 1.1 reads a leading zero as octal. Write the number without it")
    for convert in (int, functools.partial(int, base=0), float):
        with suppress(ValueError):
            return convert(value)
    raise ValueError("Input should be a number")


def _typed(value: Any) -> Any:
    """A value of no declared type is a number or a flag if it reads as one."""
    if isinstance(value, list):
        return [_typed(each) for each in value]
    with suppress(ValueError):
        return _number(value)
    return FLAGS.get(value.lower(), value) if isinstance(value, str) else value


def _path(value: Any) -> str:
    """Pydantic's own text refuses a file name that is not in UTF-8."""
    if not (isinstance(value, str) and value):
        raise ValueError("Input should be a path or URL, in quotes if need be")
    return value


Location = Annotated[str, pydantic.PlainValidator(_path)]
Reference = Annotated[str, Field(pattern=r"^.+:\w+$")]  # file.py:Class or package.module:Class
Untyped = Annotated[Any, AfterValidator(_typed)]
AS_NUMBER = BeforeValidator(_number)
Whole = Annotated[int, AS_NUMBER]
Number = Annotated[float, AS_NUMBER]
Count = Annotated[int, Field(ge=1, le=10**18), AS_NUMBER]
Budget = Annotated[int, Field(ge=1, le=LARGEST_BUDGET), AS_NUMBER]
UpToMillion = Annotated[int, Field(ge=1, le=10**6), AS_NUMBER]
Repeats = Annotated[int, Field(ge=1, le=MOST_REPEATS), AS_NUMBER]
UpToThousand = Annotated[int, Field(ge=1, le=1000), AS_NUMBER]
Positive = Annotated[float, Field(gt=0), AS_NUMBER]
NonNegative = Annotated[float, Field(ge=0), AS_NUMBER]
Norm = Annotated[float, Field(gt=1, le=2), AS_NUMBER]
Share = Annotated[float, Field(gt=0, lt=1), AS_NUMBER]
Fraction = Annotated[float, Field(gt=0, le=1), AS_NUMBER]
Distinct = Annotated[list[T], Field(max_length=MOST_ITEMS), AfterValidator(_distinct)]
Ascending = Annotated[Distinct[T], Field(min_length=1), AfterValidator(sorted)]
UpTo32 = Annotated[Distinct[T], Field(min_length=1, max_length=32)]  # to be trained side by side


class Section(pydantic.BaseModel):
    """A name may arrive as a number, if it prints back as it was written."""

    model_config = pydantic.ConfigDict(
        extra="forbid",
        frozen=True,
        allow_inf_nan=False,
        coerce_numbers_to_str=True,
        defer_build=True,  # a job uses few of the sections
    )
    retired: ClassVar[tuple[str, ...]] = ()  # keys that stored configs may still have

    @pydantic.model_validator(mode="before")
    @classmethod
    def _without_retired_keys(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        return {key: value for key, value in given.items() if key not in cls.retired}


class Repeated(Section):
    """A job gets its own range of repeats in place of these two, so adding repeats reruns none."""

    repeats: Repeats = 1
    block: Repeats = 1
