"""From a command line to Snakemake: the settings resolved into one file, and the other options."""

import argparse
import io
import json
import os
import sys
from contextlib import chdir, redirect_stderr
from pathlib import Path

from snakemake import cli
from snakemake.exceptions import CliException

from repass.errors import InputError
from repass.files import replacing
from repass.pipeline.digests import fingerprint
from repass.pipeline.session import TARGETS, settings_in
from repass.pipeline.targets import STEPS, resolved
from repass.settings.overlays import DEFAULTS, Overlay, layered, preset_files
from repass.settings.reading import read_entry
from repass.sources import ROOT

WORKFLOW = ROOT / "workflow"


class Command:
    """Snakemake's options as its own parser reads them, from the command line and the profiles."""

    def __init__(self, arguments: list[str]) -> None:
        # Snakemake would keep only the last use of the first two, and lacks our `slurm`.
        parser = argparse.ArgumentParser(prog="repass", add_help=False, allow_abbrev=False)
        parser.add_argument("--configfile", "--configfiles", nargs="+", action="extend")
        parser.add_argument("--config", "-C", nargs="*", action="extend")
        parser.add_argument("--profile", action="append", default=[])
        own, rest = parser.parse_known_args(arguments)
        words = [f"--snakefile={WORKFLOW / 'Snakefile'}"]
        words += [f"--workflow-profile={WORKFLOW / 'profiles/default'}"]
        for name in own.profile:
            words += [f"--profile={WORKFLOW / 'profiles/slurm' if name == 'slurm' else name}"]
        self.parser, self.options = _parsed([*words, *rest])

        self.entries = layered(*map(read_entry, own.config or self.options.config or []))
        self.overlay = layered(*own.configfile or self.options.configfile, self.entries)

    def run(self, preset: str) -> int:
        config = layered(*DEFAULTS, *preset_files(preset), self.overlay)
        return self.build(config, self.options.directory or Path())

    def build(self, config: Overlay, folder: Path) -> int:
        """Build in `folder`, and return the exit status."""
        folder = folder.absolute()
        folder.mkdir(parents=True, exist_ok=True)
        with chdir(folder):
            settings = settings_in(config)
            targets = resolved(settings, list(self.options.targets))
        config = config | {TARGETS: targets}
        configfile = folder / f".snakemake/repass/{fingerprint(config)}.json"
        with replacing(configfile) as scratch:
            scratch.write_text(json.dumps(config))

        options = argparse.Namespace(**vars(self.options))
        options.directory, options.configfile, options.config = folder, [configfile], None
        options.targets = [f"all_{target}" if target in STEPS else target for target in targets]
        if options.force:
            options.forcerun = {*options.forcerun, *set(targets).intersection(STEPS)}
        if options.cores is None and options.jobs is None:
            options.cores = cli.parse_cores("all")
        if not (options.logger or options.dryrun or options.verbose):
            options.logger = ["repass"]
        # In this process, so that a signal to the command is a signal to the run.
        if not cli.args_to_api(options, self.parser):
            return 1
        for file in targets:
            if Path(file).is_relative_to(settings.figures) and not options.dryrun:
                print(os.path.relpath(folder / file), file=sys.stderr)  # not into --dag's graph
        return 0


def _parsed(words: list[str]) -> tuple[argparse.ArgumentParser, argparse.Namespace]:
    """A refusal keeps only its last line, since Snakemake's usage fills several screens."""
    try:
        with redirect_stderr(io.StringIO()) as said:
            return cli.parse_args(words)
    except CliException as error:
        raise InputError(str(error)) from None
    except SystemExit as stop:
        if not stop.code:  # as after --version
            raise
        raise InputError(said.getvalue().splitlines()[-1].rpartition("error: ")[2]) from None
