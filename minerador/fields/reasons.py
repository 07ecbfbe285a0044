"""Says in plain words why a value was believed."""

from minerador.fields.evidence import Evidence
from minerador.fields.weights import table_path, weights
from minerador.ontology import Field


def reasons(field: Field, evidence: Evidence) -> str | None:
    """Such as "It follows a word for a phone and stands on several pages, but is in no assigned range." """
    tables = [weights(name) for name in (field.name, field.extractor) if name and table_path(name).is_file()]
    speaking_for: list[str] = []
    against: list[str] = []
    for sign in (evidence.signs or "").split():
        # A stored record may name a sign that today's tables lack.
        table = next((table for table in tables if sign in table.of_sign), None)
        side = against if table and table.of_sign[sign] < 0 else speaking_for
        side.append(table.meanings[sign] if table else f"shows the sign “{sign.replace('_', ' ')}”")
    clauses = [_listed(side) for side in (speaking_for, against) if side]
    return f"It {', but '.join(clauses)}." if clauses else None


def _listed(phrases: list[str]) -> str:
    return " and ".join(filter(None, (", ".join(phrases[:-1]), phrases[-1])))
