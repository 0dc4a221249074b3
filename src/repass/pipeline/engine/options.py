"""Snakemake's options, from the command line over the user's profiles over our defaults."""

import argparse
import glob
import os
import re
from pathlib import Path
from typing import Any, NoReturn

from snakemake import cli

from repass.errors import InputError
from repass.settings.names import composed
from repass.sources import ROOT

WORKFLOW = ROOT / "workflow"


def parsed(arguments: list[str]) -> tuple[Any, argparse.Namespace]:
    """Snakemake's parser, and its options.

    Snakemake's own `parse_args` would put the workflow's profile over the user's.
    """
    arguments = ["--snakefile", str(ROOT / "Snakefile"), *arguments]
    parser = _parser([])
    given = _options(parser, arguments, env_vars={})
    names = given.profile or _options(parser, arguments).profile or []
    if "none" in names and len(names) > 1:
        raise InputError("--profile none cannot be combined with another profile.")
    # SNAKEMAKE_PROFILE=slurm may well mean the user's own profile of that name.
    ours = {"slurm"} if given.profile or not cli.get_profile_dir("slurm") else set()
    profiles = [WORKFLOW / "profiles" / name if name in ours else name for name in names]
    if last := given.workflow_profile:
        profiles.append(f"profiles/{last}" if Path("profiles", last).exists() else last)
    files = [_file_of(str(profile)) for profile in profiles if profile not in ("none", "")]

    parser = _parser([WORKFLOW / "profiles/default/profile.yaml", *files])
    options = _options(parser, arguments)
    if options.cores is None and options.jobs is None:  # on one machine, either limits the cores
        options.cores = cli.parse_cores("all")
    options.no_hooks = False  # they guard the results
    return parser, options


def only_looks(options: argparse.Namespace) -> bool:
    """Whether the command leaves the results as they are, and so may share them with a run."""
    looking = r"dryrun|list_\w+|(d3)?dag|\w+graph|(detailed_)?summary|lint|print_compilation"
    asked = any(value for name, value in vars(options).items() if re.fullmatch(looking, name))
    return asked or bool(options.report and not options.report_after_run)


def aim(
    options: argparse.Namespace, here: Path, out: str, presets: list[str], publishes: bool
) -> None:
    """Let a rule's name stand for all its jobs, and refuse a target that this run does not make.

    Snakemake would call any such file up to date, if only it exists.
    """
    source = "".join(path.read_text("utf-8") for path in sorted(WORKFLOW.glob("rules/*.smk")))
    rules = re.findall(r"(?:^ +rule|^use rule script as) (\w+)", source, re.MULTILINE)
    folder = Path("results", out)
    whole, named, files = [], [], []
    for target in options.targets:
        path = Path(composed(os.path.relpath(here / target, here)))
        if target == "publish" and not publishes:
            raise InputError("only the full and gisette-1k runs publish, with no setting changed.")
        elif target in ("all", "publish"):
            whole.append(target)
        elif target in rules:
            named.append(target)
        elif path.is_relative_to(folder) or path.is_relative_to("results/downloads"):
            files.append(str(path))
        elif target in presets:
            raise InputError(f"the preset must come first, and only one: {target}.")
        elif "/" in target:
            raise InputError(f"{target} is not in {folder}/, where this run is built.")
        else:
            raise InputError(
                f"{target!r} is neither a preset ({', '.join(presets)})"
                f" nor a rule ({', '.join(rules)})."
            )
    options.targets = whole + files
    if named and options.force:
        options.forcerun = {*options.forcerun, *named}
    if named and not whole:  # --until cuts the whole run down, so the files go there too
        options.targets, options.until = [], {*options.until, *named, *files}


def _file_of(profile: str) -> Path:
    if not (found := cli.get_profile_dir(profile)):
        raise InputError(
            f"there is no profile {profile}: no such file, and no such folder with a profile.yaml,"
            f" here or in {cli.get_appdirs().user_config_dir}."
        )
    return found[1]


def _parser(profiles: list[Path]) -> Any:
    def refuse(message: str) -> NoReturn:
        raise InputError(message)  # without Snakemake's hundred lines of usage

    parser = cli.get_argument_parser()
    parser._default_config_files = [glob.escape(str(file)) for file in profiles]  # as patterns
    parser.error = refuse
    return parser


def _options(parser: Any, arguments: list[str], **sources: Any) -> argparse.Namespace:
    options, rest = parser.parse_known_args(arguments, **sources)
    for unknown in rest:
        if unknown.startswith("-") and unknown != "--":
            where = "" if unknown in arguments else ", which a profile sets"
            raise InputError(
                f"neither repass nor Snakemake has an option {unknown}{where}. See --help."
            )
    options.targets = [*options.targets, *(target for target in rest if target != "--")]
    return options
