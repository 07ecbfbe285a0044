"""A folder of labelled sites: `gold.jsonl`, in the shape of the JSON Lines export, and a subfolder for each site."""

import json

from minerador.errors import MineradorError
from minerador.sources.loading import load_saved
from minerador.sources.target import Target


def read_folder(folder):
    """Each site with its labels."""
    path = folder / "gold.jsonl"
    for number, line in enumerate(path.read_bytes().splitlines(), 1):
        if not line.strip():
            continue
        try:
            row = json.loads(line)
            pages = folder / row["site"]
        except (ValueError, KeyError, TypeError) as error:
            raise MineradorError(f"{path}, line {number}: expected a JSON object with a site") from error
        if not pages.is_dir():
            raise MineradorError(f"{path}, line {number}: there is no folder {pages}")
        yield load_saved(Target(row["site"].removeprefix("www."), folder=pages)), _as_exported(row)


def _as_exported(row):
    """The sets behind our figures give several right names and industries, and hours day by day."""
    labels = dict(row)
    if "names" in row:
        labels["name"] = row["names"] or None
    if row.get("industry"):
        labels["industry"] = [row["industry"], *row.get("also", ())]
    elif "also" in row:
        labels["activities"] = None
    if row.get("hours") is not None:
        labels["opening_hours"] = [f"{day} {span}" for day, spans in row["hours"].items() for span in spans]
    if "personal" in row:
        labels["personal_contacts"] = row["personal"]
    unsure = row.get("either_way") or {}
    labels["either_way"] = unsure | {"personal_contacts": unsure.get("personal", ())}
    for ours, theirs in (("opening_hours", "hours"), ("founded", "founded")):
        if unsure.get(theirs):
            labels[ours] = None
    return labels
