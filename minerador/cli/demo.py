"""The whole job on the example sites."""

from pathlib import Path

import typer

from minerador.cli.buying import print_plan
from minerador.cli.options import KbOption, RowFormat, open_kb
from minerador.cli.output import note, print_rows
from minerador.resources import resource

commands = typer.Typer()


@commands.command()
def demo(kb: KbOption = Path("minerador-demo")) -> None:
    """Crawl the bundled example sites, answer the freight question, and buy a basket."""
    from minerador.cli.progress import print_summary
    from minerador.cli.record_view import record_lines
    from minerador.demo import BASKET_DESTINATION, FREIGHT_QUESTION, mine_examples, mine_shops

    with open_kb(kb, create=True) as base:
        note("Serving the example sites on loopback, and crawling them ...")
        print_summary(mine_examples(base))
        print_summary(mine_shops(base))
        for company in base.companies():
            print("", *record_lines(company, base.ontology, with_evidence=False), sep="\n")
        print(f"\nWho delivers a 155/80R13 tyre for $60 or less?\n?- {FREIGHT_QUESTION}.", flush=True)
        print_rows(base.query(FREIGHT_QUESTION), RowFormat.TABLE)
        print(f"\nWhat is the cheapest way to stock a bakery?\n$ minerador buy list.csv --to '{BASKET_DESTINATION}'")
        print_plan(base.buy(resource("examples", "list.csv"), to=BASKET_DESTINATION), RowFormat.TABLE)
    note(f"\nNext, try: minerador show harbortire.example --kb {kb}")
