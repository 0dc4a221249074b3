"""`repass advise`: `repass.advise` on a file, with the fitted model, a report and the CSVs."""

import base64
import io
import os
import pickle
import re
import shlex
import warnings
from argparse import ArgumentParser, Namespace
from contextlib import ExitStack
from html import escape
from itertools import count
from pathlib import Path
from typing import Any

from repass.errors import InputError
from repass.files import replacing
from repass.pipeline.table_options import add_table_options, table_options

TABLES = {"curve.csv": "curve", "forecast.csv": "forecast", "advice.csv": "table"}
REPORT, MODEL = "report.html", "model.pickle"
FEATURES = "features.libsvm"  # one empty row with the first and last index of a LIBSVM file


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("file", type=Path, metavar="FILE", help="a table, or without --target a LIBSVM file")
    add("--target", metavar="COLUMN", help="the labels")
    add("--groups", metavar="COLUMN", help="keep each group on one side of every split")
    add("--time", metavar="COLUMN", help="train on the past, and test on the future")
    add("--test", type=Path, metavar="FILE", help="other rows, to state the error from")
    add("--task", choices=["classification", "regression"], help="default: as the labels suggest")
    for_classes = "error, balanced_error, log_loss or roc_auc"
    add("--metric", metavar="NAME", help=f"{for_classes}; squared_error or absolute_error")
    add("--estimator", choices=["linear"], help="do not try boosted trees")
    add("--out", type=Path, metavar="FOLDER", help="default: a new one, named after FILE")
    add_table_options(parser)


def main(options: Namespace, _: list[str]) -> int:
    from repass.advice.api import advise  # here, so that --help is quick
    from repass.advice.result import as_text

    folder = options.out or new_path(f"{options.file.stem}-advice")
    check_free(*(folder / name for name in [*TABLES, REPORT, MODEL, FEATURES]))
    data = _read_table(options) if options.target else _read_libsvm(options)
    asked = {key: getattr(options, key) for key in ("task", "metric", "estimator")}
    with warnings.catch_warnings(action="ignore", category=UserWarning):  # the advice prints them
        advice = advise(**data, **asked)
        model = advice.estimator().fit(data["X"], data["y"])
    sections = _with_fitting(advice._sections, options, folder)
    try:
        contents = {name: getattr(advice, attribute) for name, attribute in TABLES.items()}
        contents |= {REPORT: _page(advice, sections, options.file), MODEL: pickle.dumps(model)}
        if not options.target:
            contents[FEATURES] = _features(options.file, data["X"].shape[1])
        _write(contents, folder)
    finally:  # neither a full disk nor a closed pipe should cost both the words and the files
        print(as_text(sections))
    print(f"\nThe report is {folder / REPORT}, and the fitted model is {folder / MODEL}")
    return 0


def new_path(stem: str, suffix: str = "") -> Path:
    names = (f"{stem}{f'-{number}' if number > 1 else ''}{suffix}" for number in count(1))
    return next(Path(name) for name in names if not os.path.lexists(name))


def check_free(*paths: Path) -> None:
    for path in filter(os.path.lexists, paths):
        raise InputError(f"{path} exists, and is never replaced. Give another --out.")


def _write(contents: dict[str, Any], folder: Path) -> None:
    """All of the files or none, so that nothing blocks another try."""
    from repass.summaries import write_summary

    check_free(*(folder / name for name in contents))  # another run may have taken it meanwhile
    with ExitStack() as all_written:
        for name, content in contents.items():
            try:
                scratch = all_written.enter_context(replacing(folder / name))
                if name in TABLES:
                    write_summary(content, scratch)
                else:
                    scratch.write_bytes(content)
            except OSError as error:
                raise InputError(f"{folder / name}: {error.strerror}.") from None


def _page(advice: Any, sections: dict[str, list[str]], file: Path) -> bytes:
    from matplotlib import pyplot

    from repass.advice.result import as_html
    from repass.report.text import PLAIN

    pyplot.switch_backend("agg")
    advice.plot().savefig(chart := io.BytesIO(), format="png", dpi=220)
    source = f"data:image/png;base64,{base64.b64encode(chart.getvalue()).decode()}"
    picture = f'<img class="small" alt="The error against the training rows" src="{source}">'
    title = f"Advice for {os.fsencode(file.name).decode(errors='replace')}"
    body = f"<h1>{escape(title)}</h1>\n{as_html(sections, picture)}"
    page = PLAIN.get_template("page/page.html").render(title=title, body=body, explorers={})
    return page.encode(errors="replace")


def _with_fitting(sections: dict, options: Namespace, folder: Path) -> dict[str, list[str]]:
    """The code also reads the file and fits the model, which the command has done already."""
    from repass.advice.words import CODE, COLUMNS

    file = repr(str(options.file.absolute()))
    how = {"target": options.target} | table_options(options)
    keywords = ", ".join(f"{key}={value!r}" for key, value in how.items())
    call = f"read_table({file}, {keywords})" if options.target else f"read_libsvm({file})"
    reading = [f"X, y = repass.{call}"]
    reading += [f"X = X.drop(columns=[{options.groups!r}])"] if options.groups else []
    imports, making = sections[CODE]
    files = [
        f"To score new rows with {MODEL}, run: repass predict {shlex.quote(str(folder))} NEW_FILE",
        f"The numbers are in {', '.join(TABLES)}.",
    ]
    code = [imports, *reading, making, "model.fit(X, y)"]
    sections = sections | {CODE: code, "The files": files}
    sections[COLUMNS] = sections.pop(COLUMNS)  # they stay last
    return sections


def _features(file: Path, width: int) -> bytes:
    """Read before a new file, it numbers that file's columns as they were in training."""
    from repass.data.text import line_blocks

    first = 0 if any(re.search(rb"(?m)^[^#\n]*\s0:", text) for _, text in line_blocks(file)) else 1
    return f"0 {' '.join(f'{index}:0' for index in sorted({first, first + width - 1}))}\n".encode()


def _read_libsvm(options: Namespace) -> dict[str, Any]:
    from repass.data.libsvm import read_libsvm

    if options.groups or options.time:
        raise InputError("--groups and --time name a table's columns, and need --target.")
    X, y = read_libsvm(options.file)
    if not options.test:
        return {"X": X, "y": y}
    rows, (X, y) = len(y), read_libsvm(options.file, options.test)  # to number columns alike
    return {"X": X[:rows], "y": y[:rows], "test": (X[rows:], y[rows:])}


def _read_table(options: Namespace) -> dict[str, Any]:
    from repass.data.columns import named
    from repass.data.table import read_table

    how = {"target": options.target} | table_options(options)
    X, y = read_table(options.file, **how)
    options.groups = options.groups and named(X, options.groups)  # as the file spells it
    return {
        "time": X[named(X, options.time)] if options.time else None,
        "groups": X.pop(options.groups) if options.groups else None,
        "X": X,
        "y": y,
        "test": options.test and read_table(options.test, **how),
    }
