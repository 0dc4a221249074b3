"""One line a job on the terminal. Snakemake's own account still goes to .snakemake/log/."""

import logging
import sys
import time
from datetime import timedelta
from typing import Any

from snakemake.logging import logger
from snakemake_interface_logger_plugins.common import LogEvent

STOPPING = ("Terminating processes", "Will exit after")
NOISE = (
    "Assuming unrestricted",
    "Using shell",
    "Conda environments: ignored",
    # A failed job's own message says it better.
    "Exiting because a job execution failed",
    "WorkflowError:\nAt least one job did not complete",
    "RuleException:\nCalledProcessError",
)


class Progress(logging.Filter):
    def __init__(self) -> None:
        self.started: float | None = None
        self.total = 0
        self.jobs: dict[int, str] = {}

    def attach(self) -> None:
        for handler in logger.handlers:
            if handler.name == "DefaultStreamHandler":
                handler.addFilter(self)

    def start(self) -> None:
        self.started = time.monotonic()

    def filter(self, record: Any) -> bool:
        event = getattr(record, "event", None)
        text = str(record.msg)
        if "CalledProcessError" in text and "exit status 137" in text:
            sys.stderr.write("A job was killed, most likely for lack of memory.\n")
        if event == LogEvent.RESOURCES_INFO or text.startswith(NOISE):
            return False
        if event == LogEvent.RUN_INFO:
            self.total = record.stats["total"]
        elif self.started is None:
            return True
        elif event == LogEvent.JOB_INFO:
            self.jobs[record.jobid] = record.rule_msg
            elapsed = timedelta(seconds=round(time.monotonic() - self.started))
            count = f"{len(self.jobs):{len(str(self.total))}}/{self.total}"
            sys.stderr.write(f"{elapsed} [{count}] {record.rule_msg}\n")
        elif event == LogEvent.JOB_ERROR:
            sys.stderr.write(f"failed: {self.jobs.get(record.jobid, record.rule_name)}\n")
            if record.rule_msg:  # the cluster's reason, which the whole command line may follow
                sys.stderr.write(record.rule_msg.partition("\n    sbatch call")[0] + "\n")
        else:
            asked_for = event == LogEvent.SHELLCMD or text.startswith(STOPPING)
            return asked_for or record.levelno > logging.INFO
        return False
