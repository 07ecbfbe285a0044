"""The commands that train, test and apply classifiers."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from minerador.cli.options import DEFAULT_KB, FormatOption, KbOption, RowFormat
from minerador.cli.output import note, print_rows
from minerador.errors import MineradorError

if TYPE_CHECKING:
    from minerador.classify.labelled_table import Entry
    from minerador.classify.training import Dataset
    from minerador.learning.relabelling import Relabelling
    from minerador.record.company import Guess
    from minerador.store.store import Store

commands = typer.Typer()

LabelledArgument = Annotated[Path, typer.Argument(metavar="DATA", help="A table with `label`, and `text` or `site`.")]
CategoryArgument = Annotated[str, typer.Argument(metavar="[CATEGORY]", help="industry, activities or one of your own.")]
TextColumnOption = Annotated[str | None, typer.Option(metavar="NAME", help="The column that holds the texts.")]
LabelColumnOption = Annotated[str | None, typer.Option(metavar="NAME", help="The column that holds the labels.")]


@commands.command()
def train(
    data: LabelledArgument,
    out: Annotated[Path, typer.Option(metavar="MODEL", help="The model file to write.")],
    kb: KbOption = DEFAULT_KB,
    text_column: TextColumnOption = None,
    label_column: LabelColumnOption = None,
    terms: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="The AMI cut-off. [default: found by cross-validation]")
    ] = None,
) -> None:
    """Train a classifier on your own labels."""
    from minerador.classify import training
    from minerador.classify.model_file import save_model

    _refuse_to_overwrite(data, out)
    model = training.train(_dataset(data, kb, text_column, label_column), terms)
    save_model(model, out)
    facts = model.provenance
    note(
        f"Wrote {out}: {len(model.labels)} labels, {facts['texts']:,} texts, {facts['cut_off']:,} terms; "
        f"{facts['cross_validated_accuracy']:.1%} right in cross-validation."
    )


@commands.command()
def classify(
    data: Annotated[Path, typer.Argument(metavar="DATA", help="A table with `text` or `site`, and perhaps `id`.")],
    model: Annotated[
        str | None,
        typer.Option(
            "--model", metavar="MODEL", help="A model file, or a category. [default: the shipped industry model]"
        ),
    ] = None,
    kb: KbOption = DEFAULT_KB,
    text_column: TextColumnOption = None,
    row_format: FormatOption = RowFormat.TABLE,
) -> None:
    """Label the rows of a table."""
    from minerador.classify.labelled_table import read_entries
    from minerador.classify.model_file import find_model
    from minerador.learning.tables import classify_entries

    loaded = find_model(model, kb / "models") if model else find_model("industry")
    entries = list(read_entries(data, _warn, text_column))
    with _store_for(entries, kb) as store:
        answers = list(classify_entries(entries, loaded, store))
    columns = ["id", "label", "confidence", *(["labels"] if loaded.settings.several else []), "others", "words"]
    rows = ({"id": one.id, "labels": one.labels, **_guess_cells(one.guesses, row_format)} for one in answers)
    print_rows(({name: row[name] for name in columns} for row in rows), row_format, columns)
    if blank := sum(not answer.labels for answer in answers):
        _warn(f"no label for {blank:,} of {len(answers):,} rows: no known word, or a language that the model lacks")


@commands.command()
def evaluate(
    data: LabelledArgument,
    kb: KbOption = DEFAULT_KB,
    text_column: TextColumnOption = None,
    label_column: LabelColumnOption = None,
    folds: Annotated[int, typer.Option(min=2, max=20, metavar="N", help="Parts to split the companies into.")] = 5,
    report: Annotated[Path | None, typer.Option(metavar="FILE.html", help="Also draw the results.")] = None,
    row_format: FormatOption = RowFormat.TABLE,
) -> None:
    """Cross-validate a classifier on your labels, beside simpler ones."""
    from minerador.classify import evaluation
    from minerador.classify.report import report_html

    if report:
        _refuse_to_overwrite(data, report)
    result = evaluation.evaluate(_dataset(data, kb, text_column, label_column), folds)
    note(f"{result.texts:,} texts of {result.companies:,} companies, in {result.folds} folds.")
    methods, labels = list(map(_rounded, result.methods)), list(map(_rounded, result.labels))
    if row_format is RowFormat.TABLE:
        print_rows(methods, row_format)
        print()
        print_rows(labels, row_format)
    else:
        columns = dict.fromkeys([*methods[0], *labels[0]])
        print_rows((columns | {"method": evaluation.OURS} | row for row in methods + labels), row_format)
    if report:
        report.parent.mkdir(parents=True, exist_ok=True)
        report.write_text(report_html(result, data.name), encoding="utf-8")


@commands.command()
def install(
    model: Annotated[Path, typer.Argument(metavar="MODEL", help="A file that `train` wrote.")],
    category: Annotated[
        str,
        typer.Option("--as", metavar="CATEGORY", help="A new name, or industry or activities to replace that model."),
    ],
    kb: KbOption = DEFAULT_KB,
    row_format: FormatOption = RowFormat.TABLE,
) -> None:
    """Put a model into the knowledge base and label its sites, with no new crawl."""
    from minerador.classify.model_file import load_model
    from minerador.cli.progress import progress_bar
    from minerador.learning.installing import install_model

    loaded = load_model(model)
    with _open_store(kb, create=True) as store, progress_bar() as progress:
        result = install_model(store, loaded, category, progress)
    _print_changes(result, row_format)


@commands.command()
def retrain(
    category: CategoryArgument = "industry",
    kb: KbOption = DEFAULT_KB,
    confident: Annotated[
        float | None,
        typer.Option(
            min=0.5, max=0.99, metavar="LEVEL", help="Also learn from sites labelled this surely, as in 0.95."
        ),
    ] = None,
    row_format: FormatOption = RowFormat.TABLE,
) -> None:
    """Teach a model your corrections, label the sites again and list what changed."""
    from minerador.cli.progress import progress_bar
    from minerador.learning import retraining

    with _open_store(kb) as store, progress_bar() as progress:
        result = retraining.retrain(store, category, confident=confident, progress=progress)
    for site in result.unusable:
        _warn(f"{site} teaches nothing: it has no label, no stored pages, or none in a language of the model")
    note(f"Sites learnt from: {result.corrections:,} corrected, {result.confident:,} confident.")
    note(f"New terms: {result.new_terms:,}.")
    _print_changes(result.relabelling, row_format)


@commands.command()
def restore(
    category: CategoryArgument = "industry", kb: KbOption = DEFAULT_KB, row_format: FormatOption = RowFormat.TABLE
) -> None:
    """Go back to the shipped model or, for your own category, to the one you installed."""
    from minerador.cli.progress import progress_bar
    from minerador.learning.installing import restore_model

    with _open_store(kb) as store, progress_bar() as progress:
        result = restore_model(store, category, progress)
    _print_changes(result, row_format)


@commands.command()
def suggest(
    category: CategoryArgument = "industry",
    kb: KbOption = DEFAULT_KB,
    limit: Annotated[int, typer.Option(min=1, metavar="N", help="How many sites to list.")] = 20,
    row_format: FormatOption = RowFormat.TABLE,
) -> None:
    """List the sites most worth labelling next."""
    from minerador.learning.suggesting import suggest_sites

    with _open_store(kb) as store:
        found = suggest_sites(store, category, limit)
    rows = (
        {"site": one.site, "name": one.name, "doubt": one.doubt, **_guess_cells(one.guesses, row_format)}
        for one in found
    )
    if not print_rows(rows, row_format):
        note("No site has a guess that is still unchecked.")


def _warn(message: str) -> None:
    note(f"warning: {message}")


def _refuse_to_overwrite(data: Path, out: Path) -> None:
    if out.exists() and data.exists() and out.samefile(data):
        raise MineradorError(f"{out} is the table itself; write to another file")


@contextmanager
def _open_store(kb: Path, *, create: bool = False) -> Iterator["Store"]:
    from minerador.store.store import Store

    with closing(Store(kb, create=create)) as store:
        yield store


@contextmanager
def _store_for(entries: list["Entry"], kb: Path) -> Iterator["Store | None"]:
    """A table of texts needs no knowledge base, even if a few of its texts are missing."""
    sites = any(entry.site and not entry.text for entry in entries)
    if sites and (kb.exists() or not any(entry.text for entry in entries)):
        with _open_store(kb) as store:
            yield store
    else:
        yield None


def _dataset(data: Path, kb: Path, text_column: str | None, label_column: str | None) -> "Dataset":
    from minerador.classify.labelled_table import read_labelled
    from minerador.learning.tables import dataset_from

    entries = read_labelled(data, _warn, text_column, label_column)
    with _store_for(entries, kb) as store:
        # Each text is let go once it is read, which halves the memory that a large table needs.
        entries.reverse()
        return dataset_from((entries.pop() for _ in range(len(entries))), store, _warn)


def _guess_cells(guesses: tuple["Guess", ...], row_format: RowFormat) -> dict[str, Any]:
    if not guesses:
        return {"label": None, "confidence": None, "others": [], "words": None}
    best, *rest = guesses
    others = [
        {"label": one.label, "confidence": one.confidence}
        if row_format is RowFormat.JSONL
        else f"{one.label} {one.confidence}"
        for one in rest
    ]
    return {"label": best.label, "confidence": best.confidence, "others": others, "words": best.words}


def _rounded(score: Any) -> dict[str, Any]:
    return {name: round(value, 3) if isinstance(value, float) else value for name, value in asdict(score).items()}


def _print_changes(result: "Relabelling", row_format: RowFormat) -> None:
    print_rows(map(asdict, result.changes), row_format, ("site", "category", "before", "after"))
    note(f"Sites labelled: {result.sites:,}. Changed: {len(result.changes):,}.")
