"""`repass advise`: `repass.advise` on a file, with a one-page report and the CSVs."""

import base64
import io
import os
import warnings
from argparse import ArgumentParser, Namespace
from html import escape
from itertools import count
from pathlib import Path
from typing import Any

from repass.errors import InputError

TABLES = {"curve.csv": "curve", "forecast.csv": "forecast", "advice.csv": "table"}
REPORT = "report.html"
PAGE = """<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>Advice for {name}</title>
<body style="font-family: system-ui; max-width: 56em; margin: auto; padding: 1em"><main>
<h1>Advice for {name}</h1>
<pre style="white-space: pre-wrap">{answers}</pre>
<img style="width: 100%" alt="Error against rows, by passes" src="data:image/png;base64,{image}">
<h2>Details</h2>
<pre style="white-space: pre-wrap">{details}</pre>
<p>The numbers are in {links}.</p></main></body></html>
"""


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("file", type=Path, metavar="FILE", help="a table, or without --target a LIBSVM file")
    add("--target", metavar="COLUMN", help="the labels")
    add("--groups", metavar="COLUMN", help="keep each group on one side of every split")
    add("--time", metavar="COLUMN", help="train on the past, and test on the future")
    add("--test", type=Path, metavar="FILE", help="other rows, to state the error from")
    add("--task", choices=["classification", "regression"], help="default: as the labels suggest")
    add("--metric", metavar="NAME", help="error, balanced_error, log_loss, roc_auc, squared_error")
    add("--decimal", choices=[".", ","], metavar="MARK", help="for a table that does not show it")
    add("--out", type=Path, metavar="FOLDER", help="default: a new one, named after FILE")


def main(options: Namespace, unknown: list[str]) -> int:
    from repass.advice.api import advise  # here, so that --help is quick

    if unknown:
        raise InputError(f"advise does not take {unknown[0]!r}. See repass advise --help.")
    folder = options.out or _new_folder(options.file)
    _check_free(folder)
    with warnings.catch_warnings(action="ignore", category=UserWarning):  # the advice prints them
        advice = advise(**_read(options), task=options.task, metric=options.metric)
    text = f"{advice}\n\n{_fitting_code(options)}"
    try:
        _write(advice, text, options.file, folder)
    finally:  # neither a full disk nor a closed pipe should cost both the words and the files
        print(text)
    print(f"\nThe report is {folder / REPORT}")
    return 0


def _write(advice: Any, text: str, file: Path, folder: Path) -> None:
    from matplotlib import pyplot

    from repass.summaries import write_summary

    pyplot.switch_backend("agg")
    advice.plot().savefig(image := io.BytesIO(), format="png", dpi=150)
    answers, _, details = text.partition("\n\n")
    page = PAGE.format(
        name=escape(os.fsencode(file.name).decode(errors="replace")),
        answers=escape(answers),
        details=escape(details),
        image=base64.b64encode(image.getvalue()).decode(),
        links=", ".join(f'<a href="{name}">{name}</a>' for name in TABLES),
    )
    _check_free(folder)  # another run may have taken it meanwhile
    for name, attribute in TABLES.items():
        write_summary(getattr(advice, attribute), folder / name)
    (folder / REPORT).write_text(page, "utf-8")


def _fitting_code(options: Namespace) -> str:
    if options.target is None:
        return f"model.fit(*repass.read_libsvm({str(options.file)!r}))"
    decimal = f", decimal={options.decimal!r}" if options.decimal else ""
    apart = [name for name in (options.groups, options.time) if name]
    return (
        f"X, y = repass.read_table({str(options.file)!r}, target={options.target!r}{decimal})\n"
        f"model.fit({f'X.drop(columns={apart})' if apart else 'X'}, y)"
    )


def _new_folder(file: Path) -> Path:
    names = (f"{file.stem}-advice" + f"-{number}" * (number > 1) for number in count(1))
    return next(Path(name) for name in names if not os.path.lexists(name))


def _check_free(folder: Path) -> None:
    for name in [*TABLES, REPORT]:
        if os.path.lexists(folder / name):
            raise InputError(f"{folder / name} exists, and is never replaced. Give another --out.")


def _read(options: Namespace) -> dict[str, Any]:
    """The arguments of `advise`. The columns of groups and time are no features."""
    from repass.data.libsvm import read_libsvm
    from repass.data.table import read_table

    apart = {key: name for key in ("groups", "time") if (name := getattr(options, key))}
    if options.target is None:
        if apart:
            raise InputError("--groups and --time name a table's columns, and need --target.")
        X, y = read_libsvm(options.file)
        if not options.test:
            return {"X": X, "y": y}
        rows, (X, y) = len(y), read_libsvm(options.file, options.test)  # to number columns alike
        return {"X": X[:rows], "y": y[:rows], "test": (X[rows:], y[rows:])}
    how = {"target": options.target, "decimal": options.decimal}
    X, y = read_table(options.file, **how)
    for key, name in apart.items():
        if name not in X:
            raise InputError(f"--{key}: {options.file} has no column {name!r} beside the target.")
    arguments = {key: X[name] for key, name in apart.items()}
    test = options.test and read_table(options.test, **how)
    return arguments | {"X": X.drop(columns=[*apart.values()]), "y": y, "test": test}
