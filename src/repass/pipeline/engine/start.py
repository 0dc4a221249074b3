"""Starting the Snakemake workflow, from a checkout or an installed package."""

import argparse
import os
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, chdir, contextmanager
from pathlib import Path

import yaml

from repass.errors import InputError
from repass.pipeline.guard import RESULTS, claimed
from repass.settings.names import rewritten
from repass.settings.overlays import DEFAULTS, Overlay, layered, preset_files
from repass.settings.reading import read_entry, read_overlay

PRESETS = {
    "full": "the whole replication, copied to figures/ (the default)",
    "gisette-1k": "the same, with 1,000 of gisette's 7,000 rows",
    "quick": "every figure and table on the real data, with few repeats",
    "demo": "every figure and table on small built-in data, with no network",
    "redraw": "figures/ drawn again from its summary CSVs, with no data",
}


def run_workflow(preset: str, arguments: list[str]) -> int:
    return Command(preset, arguments).run()


class Command:
    """A command line, read once. Nothing is written until all of it has passed its checks.

    Snakemake runs in this process, so that a signal to the command is a signal to the run.
    It is imported late, so that other commands start without it.
    """

    def __init__(self, preset: str, arguments: list[str]) -> None:
        from repass.pipeline.engine.options import only_looks, parsed

        ours, rest = _gathered(arguments)
        with _refusing():
            self.parser, self.options = parsed(rest)
        files, entries = ours.configfile or self.options.configfile, ours.config
        self.preset = [*map(read_overlay, preset_files(preset))]
        self.files = [*map(read_overlay, files)]
        self.entries = [*map(read_entry, entries or self.options.config or [])]
        self.writes = not only_looks(self.options)

    @property
    def overlay(self) -> Overlay:
        """The user's own settings."""
        return layered(*self.files, *self.entries)

    def run(self) -> int:
        """Build with config.yaml, then the preset, then the user's settings. Return the status."""
        layers = [*self.preset, *self.files, *self.entries]
        return self._start([layer for layer in layers if layer], self.options.directory or Path())

    def study(self, settings: Overlay, folder: Path) -> int:
        """Build in `folder`, with `settings` under the user's, and keep both in study.yaml."""
        from repass.plans.datasets import File
        from repass.solvers.finding import anchored

        def found(source: str) -> str:
            """The run has another folder. Links stay, since a link's name tells the compression."""
            path = Path(os.path.expanduser(source))  # noqa: PTH111, which fails on an unknown user
            if not source or File(source=source).is_url:
                return source
            there = (folder / path).exists() and not path.exists()
            return str((folder / path if there else path).absolute())

        if self.options.directory or layered(*self.entries).get("out", ".") != ".":
            raise InputError("a study's folder is set by --out, not by --directory or `out`.")
        own = layered(settings, self.overlay, {"out": "."})
        own = rewritten(own, path=found, solver=anchored)
        return self._start([*self.preset, own], folder, kept=own)

    def _start(self, layers: list[Overlay], folder: Path, kept: Overlay | None = None) -> int:
        from snakemake import cli

        from repass.pipeline.engine.options import aim
        from repass.pipeline.engine.records import Records
        from repass.pipeline.engine.session import LAUNCH, Launch, packed, publishes
        from repass.settings.checks import checked

        options, place = self.options, folder.absolute()

        def begin() -> None:
            if kept:
                (place / RESULTS / "study.yaml").write_text(yaml.safe_dump(kept))

        with ExitStack() as stack:
            # An empty folder stands in for one that is not there yet.
            so_far = place
            if not os.path.isdir(place):  # noqa: PTH112, which fails on too long a name
                so_far = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            with chdir(so_far):
                launch = Launch(checked(layered(*DEFAULTS, *layers)), begin)
            aim(options, place, launch.settings.out, list(PRESETS), publishes(layers))
            if self.writes:
                stack.enter_context(claimed(folder, used=lambda: launch.begun))
            if folder != Path():
                options.directory = place if self.writes else so_far
            Records(options, folder).check()

            # Snakemake and its cluster jobs get the settings as read here, in a form that neither
            # its parsers nor a shell can change.
            options.configfile, options.config = [], [packed(layers)]
            stack.callback(LAUNCH.reset, LAUNCH.set(launch))
            with _refusing():
                if not cli.args_to_api(options, self.parser):
                    return 1
            if self.writes:
                launch.begin()  # in case there was nothing to do
            return 0


def _gathered(arguments: list[str]) -> tuple[argparse.Namespace, list[str]]:
    """The options of which Snakemake would keep only the last, and the rest."""
    parser = argparse.ArgumentParser(prog="repass", add_help=False, allow_abbrev=False)
    parser.add_argument("--configfile", "--configfiles", nargs="+", action="extend", type=Path)
    parser.add_argument("--config", "-C", nargs="*", action="extend")
    return parser.parse_known_args(arguments)


@contextmanager
def _refusing() -> Iterator[None]:
    from snakemake.cli import CliException
    from snakemake_interface_common.exceptions import ApiError, WorkflowError

    try:
        yield
    except (ValueError, ApiError, WorkflowError, CliException) as error:
        raise InputError(str(error)) from None
