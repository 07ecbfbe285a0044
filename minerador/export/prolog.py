"""One Prolog file, rules included, that plain `swipl` loads."""

from collections.abc import Iterator
from typing import TextIO

from minerador.answers.serving import stand_alone_facts
from minerador.knowledge.keys import folded
from minerador.knowledge.prolog.facts import FactWriter, record_facts
from minerador.knowledge.prolog.library import rule_texts
from minerador.knowledge.prolog.provided import history_row
from minerador.knowledge.prolog.schema import Stored, generated_rules, later_facts, record_predicates, stored_predicates
from minerador.knowledge.prolog.towns import towns_meant
from minerador.knowledge.terms import fact
from minerador.places.areas import areas_named
from minerador.places.countries import countries as every_country
from minerador.places.gazetteer import all_places
from minerador.places.regions import regions_of
from minerador.record.loading import load_ontology
from minerador.store.store import Store

_LARGE_TOWN = 50_000
_HEADER = """\
% A Minerador knowledge base. To add your own knowledge, load it after this file: swipl this.pl yours.pl
:- encoding(utf8).

% Minerador answers some predicates from its own indexes. Here each has a simpler rule in their place, or is an error.
:- multifile kb_provider/2, kb_stand_alone/3.
:- dynamic kb_stand_alone/3.

kb_served(Name, Arguments, Row) :-
    (   clause(kb_stand_alone(Name, _, _), _)
    ->  kb_stand_alone(Name, Arguments, Row)
    ;   throw(error(existence_error(index, Name), context(_, 'only `minerador query` can answer this')))
    ).

kb_recall(_, _) :-
    fail.
kb_remember(_, _).

"""


def write(store: Store, out: TextIO) -> None:
    ontology = store.ontology()
    writer = FactWriter(ontology)
    out.write(_HEADER)
    shipped = load_ontology()
    later = {Stored(name, arity) for name, arity, _ in later_facts(shipped, ontology)}
    declared = *stored_predicates(shipped), *stored_predicates(ontology), *record_predicates(ontology)
    for predicate in dict.fromkeys((*declared, Stored("kb_towns", 2))):
        # A user's own predicate replaces one that is not multifile.
        out.write(f":- {'dynamic' if predicate in later else 'multifile'} {predicate}.\n")
        out.write(f":- discontiguous {predicate}.\n")
    out.write(":- discontiguous kb_history/6.\n")
    out.writelines(f"\n{text}" for text in (*rule_texts().values(), generated_rules(ontology)))
    out.writelines(writer.of_background().values())
    places: set[str] = set()
    countries: set[str | None] = set()
    for company_id, company in store.records(store.changed_ids(0)):
        out.write("\n")
        out.writelines(writer.of_company(company_id, company).values())
        out.writelines(stand_alone_facts(store, writer.kind_names, company_id, company))
        out.writelines(fact(each.name, *each.arguments) for each in record_facts(company_id, company, ontology))
        out.writelines(fact("kb_history", *history_row(state)) for state in store.history_of(company_id))
        for address in company.addresses:
            country = address.country or company.country
            countries.add(country)
            places.update(_spellings(address.city, address.region, country))
            if country == "US" and address.postcode:
                places.add(address.postcode[:5])
    out.write("\n% The places that near/3 knows here: the companies' own, and the large towns of their countries.\n")
    for town in all_places():
        if town.population >= _LARGE_TOWN and town.country in countries:
            places.update(_spellings(town.name, town.region, town.country))
    out.writelines(fact("kb_towns", text, towns) for text in sorted(places) if (towns := towns_meant(text)))
    out.writelines(fact("kb_area", text, *area) for text in _area_names(countries) for area in areas_named(text))


def _area_names(codes: set[str | None]) -> list[str]:
    names: set[str] = set()
    for country in (every_country()[code] for code in codes if code in every_country()):
        names.update((country.code, *country.names))
        names.update(name for region in regions_of(country.code) for name in (region.code, *region.names))
    return sorted(set(map(folded, names)))


def _spellings(town: str | None, region: str | None, country: str | None) -> Iterator[str]:
    if town:
        for parts in ((town,), (town, region or country), (town, region, country)):
            yield folded(", ".join(filter(None, parts)))
