"""What the Snakefile needs to know of its run, and to change in it."""

import base64
import json
import sys
import zlib
from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import snakemake
from snakemake.settings.types import SharedFSUsage

from repass.errors import InputError
from repass.pipeline.engine.progress import Progress
from repass.pipeline.engine.records import Records
from repass.pipeline.guard import busy, take_lock
from repass.settings.checks import checked
from repass.settings.model import Settings
from repass.settings.overlays import DEFAULTS, Overlay, layered, preset_files
from repass.settings.reading import read_entry, read_overlay

TRIED = "9.27."
PACKED = "packed_settings="


@dataclass
class Launch:
    """What the `repass` command hands to the Snakefile, once it has checked it and has the lock."""

    settings: Settings
    on_begin: Callable[[], None]
    begun: bool = False

    def begin(self) -> None:
        self.begun = True
        self.on_begin()


LAUNCH: ContextVar[Launch | None] = ContextVar("launch", default=None)


def packed(layers: list[Overlay]) -> str:
    return PACKED + base64.urlsafe_b64encode(zlib.compress(json.dumps(layers).encode())).decode()


def layers_of(files: list[Path], entries: list[str]) -> list[Overlay]:
    """The settings that Snakemake was given. Its own `config` may have changed their spelling."""
    if entries and entries[0].startswith(PACKED):
        return json.loads(zlib.decompress(base64.urlsafe_b64decode(entries[0][len(PACKED) :])))
    return [*map(read_overlay, files), *map(read_entry, entries)]


def publishes(layers: list[Overlay]) -> bool:
    """figures/ belongs to the two full runs, with no setting overridden."""
    return layers in ([], [*map(read_overlay, preset_files("gisette-1k"))])


class Session:
    def __init__(self, workflow: Any) -> None:
        if not snakemake.__version__.startswith(TRIED):
            sys.exit(f"repass: Snakemake {TRIED}x is needed, not {snakemake.__version__}.")
        output, given = workflow.output_settings, workflow.config_settings
        deployment, scheduling = workflow.deployment_settings, workflow.scheduling_settings

        self.workflow, self.launch = workflow, LAUNCH.get()
        self.records = Records(workflow.workflow_settings)
        try:
            layers = layers_of(given.configfiles, given.config_args)
            if self.launch:
                self.settings = self.launch.settings
            else:  # plain `snakemake`, or a cluster's job
                self.settings = checked(layered(*DEFAULTS, *layers))
                if workflow.is_main_process:
                    self.records.check()
                    # Before Snakemake looks at files that a run may be changing.
                    self.lock = not output.dryrun and take_lock()
        except InputError as error:
            sys.exit(f"repass: {error}")
        self.publishes = publishes(layers)
        self.uses_conda = any(way.name == "CONDA" for way in deployment.deployment_method)

        self.progress = Progress()
        if not (output.dryrun or output.verbose):
            self.progress.attach()

        # The rate limiter leaves a timer for each finished job, which wakes the scheduler every
        # second. Some hundreds take a whole core. Its default limit is far above our rate anyway.
        limit = getattr(scheduling, "max_jobs_per_timespan", None)
        if limit and (limit.max_jobs, limit.timespan) == (100, 1):
            scheduling.max_jobs_per_timespan = None

        # A cluster job would mark its result complete, yet leave the record of its settings to a
        # run that may have been killed. So it gets no share in .snakemake/, but for conda's folder.
        if workflow.remote_exec:
            workflow.storage_settings.shared_fs_usage -= {SharedFSUsage.PERSISTENCE}
            deployment.conda_prefix = deployment.conda_prefix or Path(".snakemake", "conda")

    def start(self) -> None:
        """Snakemake has accepted the command, and is about to run the first job."""
        if self.launch:
            self.launch.begin()
        elif not self.lock:
            sys.exit(f"repass: {busy()}")
        self.records.leave_note()
        # --until has cut the run down by now. Left on, it would hold back whatever follows one of
        # its jobs, even another of them.
        self.workflow.dag.untilrules.clear()
        self.workflow.dag.untilfiles.clear()
        self.progress.start()
