"""How a run looks in a terminal: a bar while it goes, and a summary at its end."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from minerador.cli.output import note
from minerador.pipeline.run import Progress, Summary

_LOG_SECONDS = 30


@contextmanager
def progress_bar() -> Iterator[Progress]:
    try:
        with _bar() if sys.stderr.isatty() else _log_lines() as progress:
            yield progress
    except KeyboardInterrupt:
        note("Stopped. What was mined is kept, and the same command goes on from here.")
        raise


@contextmanager
def _bar() -> Iterator[Progress]:
    from rich import progress as rich
    from rich.console import Console

    columns = (rich.BarColumn(), rich.MofNCompleteColumn(), "sites {task.fields[rate]}", rich.TimeRemainingColumn())
    with rich.Progress(*columns, console=Console(stderr=True), transient=True, speed_estimate_period=120) as bar:
        task = bar.add_task("", total=None, rate="")

        def update(done: int, total: int) -> None:
            # Working the speed out walks every recent sample, so it is not done for each site.
            if done < 100 or done % 20 == 0:
                bar.update(task, rate=f"{bar.tasks[0].speed or 0:.1f}/s")
            bar.update(task, completed=done, total=total)

        yield update


@contextmanager
def _log_lines() -> Iterator[Progress]:
    last_time, last_done = time.monotonic(), 0

    def update(done: int, total: int) -> None:
        nonlocal last_time, last_done
        if (now := time.monotonic()) - last_time >= _LOG_SECONDS and done > last_done:
            rate = (done - last_done) / (now - last_time)
            note(f"{done:,}/{total:,} sites, {rate:.1f}/s, {timedelta(seconds=round((total - done) / rate))} left")
            last_time, last_done = now, done

    yield update


def print_summary(summary: Summary) -> None:
    counts = [*summary.statuses.most_common(), *([("repeated", summary.repeats)] if summary.repeats else [])]
    total = sum(count for _, count in counts)
    note(
        f"{total:,} input{'s' * (total != 1)}: " + (", ".join(f"{count:,} {name}" for name, count in counts) or "none")
    )
    if summary.skipped:
        note(f"{summary.skipped:,} had been done before; --refresh fetches sites again.")
    if summary.kept:
        note(f"{summary.kept:,} failed this time and kept the earlier record; `minerador changes` lists them.")
    if summary.records:
        rates = ", ".join(f"{name} {count / summary.records:.0%}" for name, count in summary.filled.items())
        note(f"Records: {summary.records:,}. Pages: {summary.pages:,}. Filled: {rates}")
    if set(summary.statuses) - {"ok"}:
        note("`minerador status` gives the reason for each site.")
