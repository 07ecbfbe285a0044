"""The interactive prompt of `query`, with history and completion."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import WordCompleter
from prompt_toolkit.history import FileHistory, History, InMemoryHistory

from minerador.errors import MineradorError
from minerador.knowledge.questions import Questions
from minerador.resources import cache_folder

_GREETING = "Type a goal, such as company_name(Site, Name). Tab completes, `help WORD` lists predicates, Ctrl-D leaves."
_UNFINISHED = (",", ";", "(", "[", "->")


@dataclass(frozen=True)
class Prompt:
    questions: Questions
    files: Sequence[Path]
    answer: Callable[[str], None]
    list_predicates: Callable[[str], None]

    def run(self) -> None:
        """Answers each goal until the input ends. From a pipe, a goal that could not run is an error at the end."""
        self.questions.query("true", consult=self.files)
        interactive = sys.stdin.isatty()
        failures = 0
        for goal in _goals(self._typed_lines() if interactive else sys.stdin):
            command, _, word = goal.rstrip(".").partition(" ")
            if command in ("halt", "quit", "exit"):
                break
            try:
                self.list_predicates(word.strip()) if command == "help" else self.answer(goal)
            except MineradorError as error:
                failures += 1
                print(f"error: {error}", file=sys.stderr)
            except KeyboardInterrupt:
                if not interactive:
                    raise
                print("Stopped.", file=sys.stderr)
            sys.stdout.flush()
        if failures and not interactive:
            raise MineradorError(f"{failures} of the goals could not run")

    def _typed_lines(self) -> Iterator[str | None]:
        """None stands for Ctrl-C."""
        print(_GREETING, file=sys.stderr)
        forms: dict[str, str] = {}
        for predicate in self.questions.predicates(self.files):
            forms.setdefault(predicate.name, str(predicate))
        completer = WordCompleter(sorted(forms), meta_dict=forms)
        session: PromptSession[str] = PromptSession(
            history=_history(), completer=completer, complete_while_typing=False
        )
        with suppress(EOFError):
            while True:
                try:
                    yield session.prompt("?- ")
                except KeyboardInterrupt:
                    yield None


def _goals(lines: Iterator[str | None]) -> Iterator[str]:
    """A line that ends in a comma, or the like, goes on in the next, unless Ctrl-C drops it."""
    goal = ""
    for line in lines:
        if line is None:
            goal = ""
        elif line.strip() and not line.lstrip().startswith("%"):
            goal = f"{goal}\n{line}".strip()
            if not goal.endswith(_UNFINISHED):
                yield goal
                goal = ""
    if goal:
        yield goal


def _history() -> History:
    try:
        cache_folder().mkdir(parents=True, exist_ok=True)
        (cache_folder() / "query-history").touch()
    except OSError:
        return InMemoryHistory()
    return FileHistory(cache_folder() / "query-history")
