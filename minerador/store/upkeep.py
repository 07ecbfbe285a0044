"""Copies a knowledge base's database, and looks for damage in it and in the stored pages."""

import uuid
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from minerador.errors import MineradorError
from minerador.store.archive import unpack
from minerador.store.database import APPLICATION_ID, DamagedError, Database
from minerador.store.store import Store

_APPLICATION_ID_AT = 68


@dataclass(frozen=True)
class Fault:
    part: str
    """`database`, `record`, `pages` or `cache`."""
    site: str | None
    problem: str
    mended: bool


def back_up(store: Store, path: Path) -> None:
    """An earlier backup is replaced only by a whole and sound one, and any other file never."""
    if path.resolve().parent == store.folder.resolve() and path.name.startswith(store.database.path.name):
        raise MineradorError(f"{path} is the knowledge base's own file; choose another name")
    if path.is_dir() or not path.parent.is_dir():
        raise MineradorError(f"cannot write {path}: give the name of a file in a folder that exists")
    if path.exists() and path.stat().st_size:
        with path.open("rb") as file:
            file.seek(_APPLICATION_ID_AT)
            if int.from_bytes(file.read(4)) != APPLICATION_ID:
                raise MineradorError(f"{path} exists and is no backup; choose another name")
    draft = path.with_name(f".{uuid.uuid4().hex}.part")
    try:
        store.database.copy_to(draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def database_faults(store: Store) -> list[Fault]:
    """Damage that is only in the indexes is mended, since the tables hold all that they do."""
    if (problem := _damage(store.database)) is None:
        return []
    if not store.read_only:
        with suppress(DamagedError):
            store.database.execute("REINDEX")
    if _damage(store.database) is None:
        return [Fault("database", None, f"{problem}; the indexes were rebuilt", mended=True)]
    return [Fault("database", None, f"{problem}; put a backup in the place of {store.database.path}", mended=False)]


def _damage(database: Database) -> str | None:
    try:
        verdict = " ".join(database.value("PRAGMA integrity_check(1)").split())
    except DamagedError as error:
        return str(error.__cause__)
    return None if verdict == "ok" else verdict


def site_faults(store: Store) -> Iterator[Fault]:
    """A damaged record whose pages are whole comes as `mended`: it is removed, for the caller to mine them again."""
    has_pages = (store.folder / "pages").exists()  # Users may delete the folder to save space.
    for site_id, name, archive in store.database.execute("SELECT id, name, archive FROM sites").fetchall():
        is_whole = bool(unpack(store.archive.read(archive)))
        if archive and has_pages and not is_whole:
            yield Fault("pages", name, "they are missing or damaged; mine the site with --refresh", mended=False)
        if _reads(store, site_id):
            continue
        if is_whole and not store.read_only:
            store.drop_record(site_id)
            yield Fault("record", name, "it was damaged, and was mined again from its pages", mended=True)
        else:
            yield Fault("record", name, "it is damaged; import it again, or `forget` the site", mended=False)


def _reads(store: Store, site_id: int) -> bool:
    try:
        for corrected in (True, False):
            list(store.records([site_id], corrected=corrected))
    except DamagedError:
        return False
    return True


def discard_if_empty(store: Store, folders: list[Path]) -> None:
    """Remove a knowledge base that holds no site, and those of these folders that then hold nothing."""
    with suppress(MineradorError, OSError):
        with store.writing():
            if store.database.value("SELECT 1 FROM sites WHERE listed_in IS NULL"):
                return
            store.close()
            store.archive.sweep(set())
            for ending in ("", "-wal", "-shm"):
                Path(f"{store.database.path}{ending}").unlink(missing_ok=True)
        (store.folder / "writer.lock").unlink()
        for folder in (*store.folder.glob("pages/*"), *store.folder.glob("pages"), *folders):
            folder.rmdir()
