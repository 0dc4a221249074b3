"""The options of `read_table`, for every command that reads a table."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from typing import Any

KINDS = "numbers, flags, categories, dates (or dates-dmy, -mdy, -ymd), words or drop"


def add_table_options(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("reading a table").add_argument
    add("--kind", action="append", type=_pair, metavar="COLUMN=KIND", help=KINDS)
    add("--drop", action="append", metavar="COLUMN", help="leave it out")
    add("--sheet", metavar="NAME", help="of a workbook that has several")
    add("--decimal", choices=[".", ","], metavar="MARK", help=". or , if the file does not show it")


def table_options(options: Namespace) -> dict[str, Any]:
    """Those that were given, as keywords for `read_table` or keys of a dataset's entry."""
    given = {key: getattr(options, key) for key in ("decimal", "sheet", "drop")}
    given["kinds"] = dict(options.kind or [])
    return {key: value for key, value in given.items() if value}


def _pair(text: str) -> list[str]:
    if "=" not in text:
        raise ArgumentTypeError(f"write COLUMN=KIND, where KIND is {KINDS}")
    return text.rsplit("=", 1)
