"""`snakemake --logger repass`: a bar with the time left or, off a terminal, a line for each job."""

import logging
import sys
import time
from collections import Counter, defaultdict
from datetime import timedelta
from statistics import fmean
from typing import Any

from snakemake_interface_logger_plugins.base import LogHandlerBase
from snakemake_interface_logger_plugins.common import LogEvent

NEWS = ("Nothing to be done", "Terminating processes", "Creating conda environment")
# A failed job has given its own message, which says more than these.
ECHOES = ("Exiting because a job", "At least one job did not", "CalledProcessError")


class LogHandler(LogHandlerBase):
    writes_to_stream = has_filter = has_formatter = True
    writes_to_file = needs_rulegraph = False

    def __post_init__(self) -> None:
        self.silent = any(level.name == "ALL" for level in self.common_settings.quiet or ())
        self.bar: Any = None
        self.unfinished: Counter[str] = Counter()  # jobs, by rule
        self.seconds: dict[str, list[float]] = defaultdict(list)  # of the finished ones, by rule
        self.jobs: dict[int, tuple[str, str, float]] = {}  # rule, message and start, by id

    def emit(self, record: Any) -> None:
        event, text = getattr(record, "event", None), record.getMessage()
        if event == LogEvent.RUN_INFO:
            self._begin(dict(record.stats))
        elif event == LogEvent.JOB_INFO and self.bar is not None:
            self._started(record.jobid, record.rule_name, record.rule_msg, record.wildcards)
        elif event == LogEvent.JOB_FINISHED and record.job_id in self.jobs:
            self._finished(*self.jobs[record.job_id])
        elif event == LogEvent.JOB_ERROR:
            self._say(f"failed: {self.jobs[record.jobid][1]}. {record.rule_msg or ''}")
        elif "exit status 137" in text or "SIGKILL" in text:
            self._say("A job was killed, most likely for lack of memory.")
        elif any(echo in text for echo in ECHOES):
            pass
        elif record.levelno > logging.INFO or (text.startswith(NEWS) and not self.silent):
            self._say(text)

    def _begin(self, counts: dict[str, int]) -> None:
        from tqdm import tqdm  # here, since every use of Snakemake imports this module

        self.total, self.start = counts.pop("total"), time.monotonic()
        self.unfinished.update(counts)
        shape = "{elapsed} |{bar:20}| {n}/{total}{postfix}: {desc}"
        hidden = self.silent or not sys.stderr.isatty()
        self.bar = tqdm(total=self.total, bar_format=shape, leave=False, disable=hidden)

    def _started(self, job: int, rule: str, message: str, wildcards: dict) -> None:
        self.jobs[job] = rule, message, time.monotonic()
        if not self.bar.disable:
            self.bar.set_description_str(" ".join(filter(None, [rule, *wildcards.values()])))
        elif not self.silent:
            elapsed = timedelta(seconds=round(time.monotonic() - self.start))
            left = f", {self._time_left()}" if self.seconds else ""
            self._say(f"{elapsed} [{len(self.jobs)}/{self.total}{left}] {message}")

    def _finished(self, rule: str, _: str, start: float) -> None:
        self.seconds[rule].append(time.monotonic() - start)
        self.unfinished[rule] -= 1
        self.bar.set_postfix_str(self._time_left(), refresh=False)
        self.bar.update()
        if not self.unfinished.total():
            self.bar.close()

    def _time_left(self) -> str:
        """A job should last as long as its rule's have so far."""
        finished = [seconds for own in self.seconds.values() for seconds in own]
        means = {rule: fmean(own) for rule, own in self.seconds.items()}
        # For a rule that has not run, lean to the longer jobs, since the short ones come first.
        unknown = fmean(seconds**2 for seconds in finished) ** 0.5
        ahead = sum(count * means.get(rule, unknown) for rule, count in self.unfinished.items())
        left = (time.monotonic() - self.start) * ahead / sum(finished)
        return f"about {left / 60:.0f} min left" if left >= 90 else f"about {left:.0f} s left"

    def _say(self, text: str) -> None:
        if self.bar is None:
            print(text, file=sys.stderr)
        else:
            self.bar.write(text, file=sys.stderr)
