"""Timing, and printing the result."""

import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TypeVar

Key = TypeVar("Key")


def best_seconds(tasks: Mapping[Key, Callable[[], object]], rounds: int) -> dict[Key, float]:
    """Each task's least CPU time. They take turns, so that all share any slow spell."""
    best = dict.fromkeys(tasks, float("inf"))
    for _ in range(rounds):
        for key, task in tasks.items():
            start = time.process_time()
            task()
            best[key] = min(best[key], time.process_time() - start)
    return best


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """As Markdown, each row as soon as it is measured."""
    print("|", " | ".join(header), "|\n" + "|---" * len(header) + "|")
    for row in rows:
        cells = (
            f"{float(f'{cell:.3g}'):g}" if isinstance(cell, float) else str(cell) for cell in row
        )
        print("|", " | ".join(cells), "|", flush=True)
    print()
