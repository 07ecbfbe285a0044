"""How a run looks in a terminal: a bar while it goes, and a summary at its end."""

import math
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from minerador.cli.output import note
from minerador.pipeline.run import Progress
from minerador.pipeline.summary import KEPT_OUT, Projection, Summary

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
    when = "at the last try" if summary.skipped else "this time"
    for count, remark in (
        (summary.skipped, "had been done before; --refresh fetches sites again."),
        (summary.kept, f"failed {when} and kept the earlier record; `minerador mine --retry` tries again."),
        (summary.carried_over, "kept the earlier facts of pages that failed this time, with their old dates."),
        (summary.waiting, "asked for a pause; the first `mine` after it tries again."),
        (summary.statuses[KEPT_OUT], "had been blocked; `minerador forget --unblock SITE` lets one in."),
        (summary.cut, "had the catalogue cut short; in a crawl, --refresh with a larger --max-pages gets the rest."),
    ):
        if count:
            note(f"{count:,} {remark}")
    if summary.records:
        rates = ", ".join(f"{name} {count / summary.records:.0%}" for name, count in summary.filled.items())
        note(f"Records: {summary.records:,}. Pages: {summary.pages:,}. Filled: {rates}")
    if summary.carried_over or summary.cut or set(summary.statuses) - {"ok", KEPT_OUT}:
        note("`minerador status` gives the reason for each site.")
    if summary.projection:
        _print_projection(summary.projection)


def _print_projection(whole: Projection) -> None:
    from rich.filesize import decimal

    note(f"Projected from these {whole.sampled:,} for all {whole.sites:,} sites:")
    too_few = "unknown, since too few were mined just now"
    note(f"  time: {too_few if whole.seconds is None else f'about {timedelta(seconds=math.ceil(whole.seconds))}'}")
    note(f"  disk: about {decimal(whole.bytes)}, without caches")
    rates = ", ".join(f"{name} {share:.0%}" for name, share in whole.filled.items()) or "nothing"
    note(f"  filled, give or take {whole.margin:.0%}: {rates}")
    note("The same command without --sample mines the rest.")
