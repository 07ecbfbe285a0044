"""The whole job on the example sites."""

from pathlib import Path

import typer

from minerador.cli.options import KbOption, RowFormat, open_kb
from minerador.cli.output import note, print_rows

commands = typer.Typer()


@commands.command()
def demo(kb: KbOption = Path("minerador-demo")) -> None:
    """Crawl the bundled example sites and answer the freight question."""
    from minerador.cli.progress import print_summary
    from minerador.cli.record_view import record_lines
    from minerador.demo import FREIGHT_QUESTION, mine_examples

    with open_kb(kb, create=True) as base:
        note("Serving the example sites on loopback, and crawling them ...")
        print_summary(mine_examples(base))
        for company in base.companies():
            print("", *record_lines(company, base.ontology, with_evidence=False), sep="\n")
        print(f"\nWho delivers a 155/80R13 tyre for $60 or less?\n?- {FREIGHT_QUESTION}.", flush=True)
        print_rows(base.query(FREIGHT_QUESTION), RowFormat.TABLE)
    note(f"\nNext, try: minerador show harbortire.example --kb {kb}")
