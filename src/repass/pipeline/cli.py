"""The `repass` command replicates two papers on reusing training data."""

import argparse
import gc
import sys
from pathlib import Path

from repass.errors import InputError
from repass.pipeline import advise, predict
from repass.pipeline.table_options import add_table_options
from repass.settings.overlays import PRESETS


def main() -> None:
    gc.set_threshold(100_000)  # imports leave no garbage, and looking for it slows them
    options, rest = _parser().parse_known_args()
    try:
        if rest and options.name in ("advise", "predict"):  # the others pass them to Snakemake
            raise InputError(f"{options.name} does not take {rest[0]!r}. See its --help.")
        status = options.command(options, rest)
    except InputError as error:
        sys.exit(f"repass: {error}")
    except OSError as error:
        sys.exit(f"repass: {error.filename}: {error.strerror}.")
    except KeyboardInterrupt:
        status = 130
    gc.freeze()  # or collecting it all would delay the exit
    sys.exit(status)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="repass", description=__doc__)
    commands = parser.add_subparsers(required=True, metavar="COMMAND", dest="name")

    run = commands.add_parser(
        "run",
        help="replicate both papers, in the current folder",
        usage="repass run [PRESET] [TARGET ...] [Snakemake's options, such as -n or --cores]",
        epilog="presets:\n"
        + "\n".join(f"  {name:12}{does}" for name, does in PRESETS.items())
        + "\n\nA target is `papers`, `download`, or a short name such as wang2016/figure2.",
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    run.set_defaults(command=_run)

    for name, module, does in [
        ("advise", advise, "which model to ship, and whether more labels would pay"),
        ("predict", predict, "score a new file with the model that advise saved"),
    ]:
        command = commands.add_parser(name, help=does, allow_abbrev=False)
        command.set_defaults(command=module.main)
        module.add_arguments(command)

    study = commands.add_parser(
        "study",
        help="run both papers' experiments on your own data",
        description="Find how many rows and passes each budget deserves on your data.",
        epilog="Further options, such as --cores or --configfile, go to Snakemake.",
        allow_abbrev=False,
    )
    study.set_defaults(command=_study)
    add = study.add_argument
    add("files", nargs="+", type=Path, metavar="FILE", help="LIBSVM files or tables, pooled")
    add("--target", metavar="COLUMN", help="the labels, in a CSV, TSV or Parquet table")
    add("--positive", metavar="LABEL", help="study this class against the rest")
    add("--metric", default="error", metavar="NAME", help="error (the default) or balanced_error")
    add_table_options(study)
    add("--budgets", nargs="+", type=int, metavar="T", help="gradient evaluations to allow")
    add("--repeats", type=int, default=50, metavar="N", help="random splits (default: %(default)s)")
    add("--solvers", nargs="+", metavar="NAME", help="those to compare (default: all)")
    add("--scale", action="store_true", help="scale each column into [-1, 1]")
    add("--intercept", action="store_true", help="add a constant feature")
    add("--out", type=Path, metavar="FOLDER", help="default: repass-study")
    return parser


def _run(_: argparse.Namespace, arguments: list[str]) -> int:
    preset = "full"
    if arguments and arguments[0] in PRESETS:
        preset, *arguments = arguments
    if preset != "redraw":
        from repass.pipeline.launch import Command  # here, so that --help is quick

        return Command(arguments).run(preset)
    if arguments:
        raise InputError("redraw takes no arguments. It redraws figures/ in the current folder.")
    from repass.report.document import redraw

    redraw(Path("figures"))
    print("Redrew figures/. Open figures/report.html.")
    return 0


def _study(options: argparse.Namespace, arguments: list[str]) -> int:
    from repass.pipeline.study import study

    return study(options, arguments)
