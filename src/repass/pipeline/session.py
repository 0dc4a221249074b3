"""What the Snakefile does before the first job: checking, locking and tidying up."""

import functools
import json
import shlex
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from repass.errors import InputError
from repass.files import remove_partial_files
from repass.pipeline.lock import lock
from repass.pipeline.ownership import PUBLISHED, by_provenance, check_free, claim
from repass.report.catalogue import files_for
from repass.settings.checks import checked
from repass.settings.model import RESULTS, Settings
from repass.settings.overlays import DEFAULTS, Overlay, layered, preset_files

TARGETS = "targets"  # a key beside the settings: the steps and files asked for, if not the whole


def settings_in(config: Overlay) -> Settings:
    """The command and then the Snakefile both ask for these, in one process."""
    settings = {key: config[key] for key in config if key != TARGETS}
    return _checked(json.dumps(settings, default=str), Path.cwd())


@functools.cache
def _checked(config: str, folder: Path) -> Settings:
    return checked(json.loads(config))


def publishes(settings: Settings) -> bool:
    """The top-level figures/ belongs to the two full runs, with no setting overridden."""
    if settings.out not in ("full", "gisette-1k"):
        return False
    return settings == checked(layered(*DEFAULTS, *preset_files(settings.out)))


@contextmanager
def refusals() -> Iterator[None]:
    """Show a user's mistake without a traceback."""
    try:
        yield
    except InputError as error:
        sys.exit(f"repass: {error}")


def begin(settings: Settings) -> None:
    lock(Path.cwd())
    files = files_for(settings)
    if publishes(settings):
        check_free(PUBLISHED, files, by_provenance(PUBLISHED))  # now, and not after hours of work
    claim(settings.figures, files)
    remove_partial_files(RESULTS)
    # Snakemake's own handler can deadlock when the jobs get the signal too.
    signal.signal(signal.SIGTERM, _interrupt)
    sys.executable = shlex.quote(sys.executable)  # `script:` hands it to a shell as it is


def _interrupt(*_: Any) -> None:
    signal.signal(signal.SIGTERM, lambda *_: None)  # `timeout` sends it twice
    raise KeyboardInterrupt
