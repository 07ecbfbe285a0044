"""An evaluation as one HTML page with inline SVG, which needs no script and no network."""

import math
from collections.abc import Iterable, Sequence
from html import escape
from typing import NamedTuple

from minerador.classify.evaluation import Evaluation

MAX_MATRIX_LABELS = 60

_INK = "#1d5c8f"
_STYLE = """
body { font: 15px/1.5 system-ui, sans-serif; color: #1c2430; background: #fff; max-width: 56rem; margin: 2rem auto;
       padding: 0 1rem }
h2 { margin: 2.2rem 0 .2rem; font-size: 1.15rem } p { margin: .2rem 0 .8rem; color: #4d5866 }
table { border-collapse: collapse } th, td { padding: .25rem .9rem; border-bottom: 1px solid #dde2e8;
  text-align: right }
th:first-child, td:first-child { text-align: left; padding-left: 0 } td { font-variant-numeric: tabular-nums }
svg { max-width: 100%; height: auto; font-size: 12px }
"""
_WIDTH, _HEIGHT, _LEFT, _RIGHT, _TOP, _BOTTOM = 640, 300, 56, 620, 14, 250
_CELL, _MARGIN = 30, 170


class _Point(NamedTuple):
    across: float
    """From 0 to 1."""
    accuracy: float
    note: str


def report_html(evaluation: Evaluation, title: str) -> str:
    methods = ((s.method, f"{s.accuracy:.1%}", f"{s.macro_f1:.3f}", f"{s.top_three:.1%}") for s in evaluation.methods)
    labels = (
        (s.label, f"{s.texts:,}", f"{s.precision:.3f}", f"{s.recall:.3f}", f"{s.f1:.3f}") for s in evaluation.labels
    )
    return f"""<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>Evaluation of {escape(title)}</title><style>{_STYLE}</style></head><body>
<h1>Evaluation of {escape(title)}</h1>
<p>{evaluation.texts:,} texts of {evaluation.companies:,} companies, in {evaluation.folds} folds by company.</p>
{_table(("Method", "Accuracy", "Macro F1", "Top three"), methods)}
<h2>Confusion matrix</h2><p>Rows are the true labels, columns the given ones. Darker is more of the row.</p>
{_confusion_matrix(evaluation)}
<h2>Accuracy against vocabulary size</h2><p>The terms are chosen by average mutual information inside each fold.</p>
{_vocabulary_chart(evaluation)}
<h2>Accuracy against coverage</h2><p>How often the answers are right if only the most confident are kept.</p>
{_coverage_chart(evaluation)}
<h2>Each label</h2>
{_table(("Label", "Texts", "Precision", "Recall", "F1"), labels)}
</body></html>
"""


def _table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    head = "".join(f"<th>{name}</th>" for name in header)
    body = "".join("<tr>" + "".join(f"<td>{escape(cell)}</td>" for cell in row) + "</tr>\n" for row in rows)
    return f"<table><tr>{head}</tr>\n{body}</table>"


def _svg(name: str, width: int, height: int, parts: Iterable[str]) -> str:
    size = f'width="{width}" height="{height}" viewBox="0 0 {width} {height}"'
    return f'<svg role="img" aria-label="{name}" {size}>\n' + "\n".join(parts) + "</svg>"


def _text(x: float, y: float, text: str, anchor: str = "middle", more: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}" {more}>{escape(text)}</text>'


def _confusion_matrix(evaluation: Evaluation) -> str:
    labels = evaluation.labels
    shown = sorted(sorted(range(len(labels)), key=lambda i: -labels[i].texts)[:MAX_MATRIX_LABELS])
    parts = []
    for row, true in enumerate(shown):
        name, y = labels[true].label, _MARGIN + row * _CELL
        short = name if len(name) <= 24 else name[:23] + "…"
        parts.append(_text(_MARGIN - 6, y + 19, short, "end"))
        parts.append(_text(y + 19, _MARGIN - 6, short, "start", f'transform="rotate(-90 {y + 19} {_MARGIN - 6})"'))
        for column, given in enumerate(shown):
            count, x = evaluation.confusion[true][given], _MARGIN + column * _CELL
            share = min(1, count / labels[true].texts)
            parts.append(
                f'<rect x="{x}" y="{y}" width="{_CELL - 1}" height="{_CELL - 1}" fill="{_INK}" '
                f'fill-opacity="{0.04 + 0.96 * share:.2f}"><title>{escape(name)} taken for '
                f"{escape(labels[given].label)}: {count}</title></rect>"
            )
            if count:
                figure = str(count) if count < 1000 else f"{count / 1000:.0f}k"
                parts.append(_text(x + _CELL / 2, y + 19, figure, more='fill="#fff"' if share > 0.6 else ""))
    side = _MARGIN + len(shown) * _CELL
    cut = f"<p>Only the {len(shown)} largest labels are drawn.</p>" if len(shown) < len(labels) else ""
    return _svg("Confusion matrix", side, side, parts) + cut


def _vocabulary_chart(evaluation: Evaluation) -> str:
    sizes = [size for size, _ in evaluation.by_vocabulary]
    span = math.log(sizes[-1] / sizes[0]) or 1
    points = [
        _Point(math.log(size / sizes[0]) / span, accuracy, f"{size:,} terms")
        for size, accuracy in evaluation.by_vocabulary
    ]
    ticks = [(point.across, f"{size:,}") for point, size in zip(points, sizes, strict=True)]
    apart = [tick for tick in ticks[:-1] if tick[0] < 0.92] + ticks[-1:]
    return _line_chart("Accuracy against vocabulary size", "terms kept (log scale)", points, apart)


def _coverage_chart(evaluation: Evaluation) -> str:
    points = [
        _Point(point.coverage, point.accuracy, f"{point.coverage:.0%} kept, confidence from {point.confidence:.2f}")
        for point in evaluation.by_coverage
    ]
    ticks = [(step / 5, f"{step / 5:.0%}") for step in range(6)]
    return _line_chart("Accuracy against coverage", "share of texts answered", points, ticks)


def _line_chart(name: str, axis: str, points: Sequence[_Point], ticks: Sequence[tuple[float, str]]) -> str:
    floor = min(0.9, math.floor(min(point.accuracy for point in points) * 10) / 10)

    def x(across: float) -> float:
        return _LEFT + across * (_RIGHT - _LEFT)

    def y(accuracy: float) -> float:
        return _BOTTOM - (accuracy - floor) / (1 - floor) * (_BOTTOM - _TOP)

    parts = [_text(x(0.5), _HEIGHT - 8, axis), *(_text(x(across), _BOTTOM + 20, label) for across, label in ticks)]
    for level in (floor + step * (1 - floor) / 5 for step in range(6)):
        parts.append(f'<path d="M{_LEFT} {y(level):.0f}H{_RIGHT}" stroke="#dde2e8"/>')
        parts.append(_text(_LEFT - 8, y(level) + 4, f"{level:.0%}", "end"))
    line = " ".join(f"{x(point.across):.1f},{y(point.accuracy):.1f}" for point in points)
    parts.append(f'<polyline points="{line}" fill="none" stroke="{_INK}" stroke-width="2"/>')
    parts += (
        f'<circle cx="{x(point.across):.1f}" cy="{y(point.accuracy):.1f}" r="4" fill="{_INK}">'
        f"<title>{point.note}: {point.accuracy:.1%} right</title></circle>"
        for point in points
    )
    return _svg(name, _WIDTH, _HEIGHT, parts)
