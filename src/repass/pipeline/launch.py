"""From a command line to Snakemake: the settings resolved into one file, and the other options."""

import argparse
import itertools
import json
import os
from contextlib import chdir
from pathlib import Path

from repass.files import replacing
from repass.pipeline.cli import PRESETS
from repass.pipeline.digests import fingerprint
from repass.pipeline.session import ONLY_DRAW, plan_for
from repass.pipeline.targets import files_named
from repass.report.catalogue import REPORT, items_for
from repass.settings.overlays import DEFAULTS, Overlay, layered, preset_files
from repass.settings.reading import read_entry
from repass.sources import ROOT

WORKFLOW = ROOT / "workflow"


class Command:
    """The few of Snakemake's options that repass must know. The rest pass through untouched."""

    def __init__(self, arguments: list[str]) -> None:
        parser = argparse.ArgumentParser(prog="repass", add_help=False, allow_abbrev=False)
        add = parser.add_argument
        add("--configfile", "--configfiles", nargs="+", action="extend", default=[])
        add("--config", "-C", nargs="*", action="extend", default=[])
        add("--directory", "-d", type=Path)
        add("--dry-run", "--dryrun", "-n", action="store_true")
        add("--profile", action="append", default=[])
        add("--cores", "-c")
        add("--jobs", "-j")
        self.options, rest = parser.parse_known_args(arguments)
        self.targets = list(itertools.takewhile(lambda word: not word.startswith("-"), rest))
        self.others = rest[len(self.targets) :]
        self.overlay = layered(*self.options.configfile, *map(read_entry, self.options.config))

    def run(self, preset: str) -> int:
        config = layered(*DEFAULTS, *preset_files(preset), self.overlay)
        return self.build(config, self.options.directory or Path())

    def build(self, config: Overlay, folder: Path) -> int:
        """Build in `folder`, and return the exit status."""
        folder = folder.absolute()
        folder.mkdir(parents=True, exist_ok=True)
        with chdir(folder):
            plan = plan_for(config)
            files = files_named(plan, self.targets, list(PRESETS))
        if self.targets and not files:
            print("Nothing to be done.")
            return 0
        asked = {os.path.relpath(file, plan.figures) for file in files}
        items = [item for item in items_for(plan.settings) if asked & set(item.files)]
        if items and asked.isdisjoint(REPORT):
            config[ONLY_DRAW] = [item.name for item in items]

        resolved = folder / f".snakemake/repass/{fingerprint(config)}.json"
        with replacing(resolved) as scratch:
            scratch.write_text(json.dumps(config))
        places = ["--directory", str(folder), "--configfile", str(resolved)]
        status = _snakemake([*files, *places, *self._snakemake_options()])
        if status == 0 and not self.options.dry_run:
            for file in files:
                if Path(file).is_relative_to(plan.figures):
                    print(os.path.relpath(folder / file))
        return status

    def _snakemake_options(self) -> list[str]:
        options = self.options
        words = ["--snakefile", str(WORKFLOW / "Snakefile")]
        words += ["--workflow-profile", str(WORKFLOW / "profiles/default")]
        for name in options.profile:
            words += ["--profile", str(WORKFLOW / "profiles/slurm") if name == "slurm" else name]
        limited = options.jobs or options.profile or os.environ.get("SNAKEMAKE_PROFILE")
        if options.cores or not limited:
            words += ["--cores", options.cores or "all"]
        if options.jobs:
            words += ["--jobs", options.jobs]
        if options.dry_run:
            words += ["--dry-run"]
        elif "--verbose" not in self.others:
            words += ["--logger", "repass"]
        return words + self.others


def _snakemake(arguments: list[str]) -> int:
    """In this process, so that a signal to the command is a signal to the run."""
    from snakemake.cli import main  # here, so that a refusal is quick

    try:
        main(arguments)
    except SystemExit as stop:
        if not isinstance(stop.code, int):
            raise
        return stop.code
    return 0
