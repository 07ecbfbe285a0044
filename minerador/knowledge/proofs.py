"""Why a goal has its answers, or has none."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from minerador.knowledge.asking import Reply
from minerador.text import tidy

_DATE_LENGTH = len("2026-12-01")


@dataclass(frozen=True)
class Step:
    """One goal in a proof, with the steps that it rests on."""

    kind: str
    """`rule`; a `mined` or `background` fact; a `test` or calculation; `more` for solutions left out; or `unmet`."""
    goal: str
    file: str | None = None
    """With `line`, where the user wrote the fact or rule; for an unmet condition, the rule that has it."""
    line: int | None = None
    page: str | None = None
    snippet: str | None = None
    date: str | None = None
    example: str | None = None
    """An unmet condition with the values of the first candidate that got as far as it."""
    steps: list["Step"] = field(default_factory=list)

    @property
    def source(self) -> str | None:
        if self.file:
            return f"{Path(self.file).name}:{self.line}"
        quoted = self.snippet and f'"{tidy(self.snippet)}"'
        return " ".join(filter(None, (self.page, self.date and f"({self.date[:_DATE_LENGTH]})", quoted))) or None


@dataclass(frozen=True)
class Proof:
    goal: str
    """With the answer's values."""
    row: dict[str, Any]
    steps: list[Step]


@dataclass(frozen=True)
class Explanation:
    proofs: list[Proof]
    unmet: Step | None = None
    """With no answer: the first condition that nothing meets. Its steps are the causes inside it."""
    cut: str | None = None
    warnings: list[str] = field(default_factory=list)

    @property
    def rows(self) -> list[dict[str, Any]]:
        return [proof.row for proof in self.proofs]

    def lines(self) -> Iterator[str]:
        """The trees, as text."""
        for number, proof in enumerate(self.proofs, 1):
            values = ", ".join(f"{name} = {tidy(str(value))}" for name, value in proof.row.items() if value is not None)
            yield from [""] * (number > 1)
            yield f"Answer {number}: {values or 'true'}"
            yield from tree(proof.steps)
        if self.unmet:
            yield "No answers. The first condition that nothing meets:"
            yield from tree([self.unmet])


def tree(steps: Sequence[Step], indent: str = "") -> Iterator[str]:
    last_source = None
    for position, step in enumerate(steps, 1):
        branch, stem = ("└─ ", "   ") if position == len(steps) else ("├─ ", "│  ")
        yield f"{indent}{branch}{_label(step)}"
        if step.kind == "mined" and step.source and step.source != last_source:
            yield f"{indent}{stem}  {step.source}"
        last_source = step.source
        yield from tree(step.steps, indent + stem)


def _label(step: Step) -> str:
    if step.kind == "more":
        return f"and {step.goal} more like these"
    if step.file:
        return f"{step.goal}  [{step.source}]"
    return f"{step.goal}  (such as {step.example})" if step.example else step.goal


def explanation(reply: Reply, warnings: list[str]) -> Explanation:
    """Each `proof` or `unmet` event starts a tree, whose steps follow in order, each with its depth."""
    goals: list[tuple[str, list[Step]]] = []
    unmet: list[Step] = []
    levels: list[list[Step]] = []
    for event in reply.events:
        match event:
            case ["proof", goal]:
                levels = [[]]
                goals.append((goal, levels[0]))
            case ["unmet"]:
                levels = [unmet]
            case ["step", depth, *parts]:
                levels[depth].append(step := Step(*parts))
                levels[depth + 1 :] = [step.steps]
    # A proof comes before its row, so one that the time limit cut short has no row, and is left out.
    proofs = [Proof(goal, row, steps) for (goal, steps), row in zip(goals, reply.rows, strict=False)]
    return Explanation(proofs, next(iter(unmet), None), reply.cut, warnings)
