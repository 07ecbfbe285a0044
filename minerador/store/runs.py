"""The ledger of runs, by which a command that was stopped goes on where it was."""

from minerador.store.reader import StoreReader


def begin_run(store: StoreReader, key: str, *, fresh_changes: bool) -> int:
    """The number of the unfinished run with this key, else of a new one. Call it under the writer's lock."""
    database = store.database
    if database.value("SELECT 1 FROM runs WHERE NOT finished AND NOT swept"):
        sweep(store)
    with database.transaction():
        if unfinished := database.value("SELECT id FROM runs WHERE key = ? AND NOT finished", key):
            database.execute("UPDATE runs SET swept = 0 WHERE id = ?", unfinished)
            return int(unfinished)
        if fresh_changes:
            database.execute("DELETE FROM changes")
        return database.execute("INSERT INTO runs (key) VALUES (?)", key).lastrowid or 0


def finish_run(store: StoreReader, run: int) -> None:
    store.database.execute("UPDATE runs SET finished = 1 WHERE id = ?", run)


def sweep(store: StoreReader) -> None:
    """Remove the pages that a killed run wrote and no row names."""
    store.archive.sweep({row[0] for row in store.database.execute("SELECT archive FROM sites")})
    store.database.execute("UPDATE runs SET swept = 1 WHERE NOT finished")
