"""Model files: a ZIP of JSON documents and raw little-endian floats. Nothing in one is ever run."""

import io
import json
import os
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from minerador.classify.counts import Counts, Settings, Vocabularies
from minerador.classify.model import Calibration, Model
from minerador.classify.sums import Floats
from minerador.errors import MineradorError
from minerador.resources import resource

FORMAT = "minerador-model"
VERSION = 2
"""Version 1 had all the terms and subclasses in its header, so no language could be read alone."""
MAX_UNPACKED_BYTES = 500_000_000
SHIPPED = ("industry", "activities")
RETRAINED = "retrained"
"""The entry of a model's provenance which says that `retrain` wrote the file, and so must not start from it."""

_HEADER = "model.json"
_NAMES = "names.json"
_ARRAYS = ("occurrences", "documents", "discounts")
_FLOAT = "<f4"


def named_model(name: str, folder: Path | None = None) -> Model | None:
    """The model of this name in a knowledge base's `models` folder, else the shipped one, else None."""
    if folder is not None and (own := folder / f"{name}.model").is_file():
        return load_model(own)
    return shipped_model(name) if name in SHIPPED else None


@cache
def shipped_model(name: str) -> Model:
    return load_model(resource("training_data", "models", f"{name}.model"))


def find_model(name_or_file: str, folder: Path | None = None) -> Model:
    """The model in this file or, if there is no such file, the one with this name."""
    file = Path(name_or_file)
    return load_model(file) if file.is_file() else named_model(name_or_file, folder) or load_model(file)


def save_model(model: Model, path: Path) -> None:
    """The same model gives the same bytes. A file that is there stays whole until the new one is."""
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(_packed(model))
        draft.replace(path)
    except OSError as error:
        if draft.is_file():
            draft.unlink()
        raise MineradorError(f"cannot write the model {path}: {error.strerror}") from error


def load_model(path: Path) -> Model:
    """A process reads a file again only once it has changed."""
    try:
        status = path.stat()
        return _load(path, (status.st_ino, status.st_mtime_ns, status.st_size))
    except OSError as error:
        raise MineradorError(f"cannot read the model {path}: {error.strerror or error}") from error


@lru_cache(maxsize=64)
def _load(path: Path, _stamp: tuple[int, ...]) -> Model:
    with _naming_damage(path):
        # From memory, since the file may be replaced before its last language is wanted.
        archive = zipfile.ZipFile(io.BytesIO(path.read_bytes()))
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise MineradorError(f"{path} unpacks to more than {MAX_UNPACKED_BYTES // 1_000_000} MB")
        header = json.loads(archive.read(_HEADER))
        if header["format"] != FORMAT:
            raise ValueError(header["format"])
        if header["version"] > VERSION:
            raise MineradorError(f"{path} has model format {header['version']}; upgrade Minerador to read it")
        return _unpacked(header, archive, path)


@contextmanager
def _naming_damage(path: Path) -> Iterator[None]:
    try:
        yield
    except (zipfile.BadZipFile, zlib.error, EOFError, LookupError, RuntimeError, TypeError, ValueError) as error:
        raise MineradorError(f"{path} is not a Minerador model, or is damaged; `minerador train` makes one") from error


def _packed(model: Model) -> bytes:
    header = {
        "format": FORMAT,
        "version": VERSION,
        "labels": model.labels,
        "settings": asdict(model.settings),
        "calibration": asdict(model.calibration),
        "provenance": dict(model.provenance),
        "vocabularies": [{"languages": languages} for languages in model.vocabularies.languages],
    }
    members = {_HEADER: json.dumps(header, sort_keys=True).encode()}
    for number, counts in enumerate(model.vocabularies):
        members[f"{number}/{_NAMES}"] = json.dumps({"terms": counts.terms, "subclasses": counts.subclasses}).encode()
        members |= {f"{number}/{name}": getattr(counts, name).astype(_FLOAT).tobytes() for name in _ARRAYS}
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in members.items():
            member = zipfile.ZipInfo(name)
            member.create_system = 3  # Else the file would tell which system wrote it.
            archive.writestr(member, content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def _unpacked(header: dict[str, Any], archive: zipfile.ZipFile, path: Path) -> Model:
    labels, settings = tuple(map(str, header["labels"])), Settings(**header["settings"])
    stored = header["calibration"]
    offsets = tuple(map(float, stored["offsets"]))
    calibration = Calibration(float(stored["scale"]), float(stored["length_power"]), offsets)
    languages = tuple(tuple(entry["languages"]) for entry in header["vocabularies"])
    if not (languages and all(languages) and len(offsets) in (0, len(labels))):
        raise ValueError("the parts do not fit together")

    @cache
    def read(number: int) -> Counts:
        with _naming_damage(path):
            is_old = header["version"] == 1
            names = header["vocabularies"][number] if is_old else json.loads(archive.read(f"{number}/{_NAMES}"))
            terms, subclasses = tuple(names["terms"]), tuple(map(tuple, names["subclasses"]))
            rows = len(subclasses) or len(labels) * (2 if settings.several else 1)
            shapes = ((rows, len(terms)), (rows,), (len(terms),))
            occurrences, documents, discounts = (
                _array(archive.read(f"{number}/{name}"), shape) for name, shape in zip(_ARRAYS, shapes, strict=True)
            )
            return Counts(languages[number], terms, occurrences, documents, discounts, settings, subclasses)

    vocabularies = Vocabularies.of(read(0)) if len(languages) == 1 else Vocabularies(languages, settings, read)
    return Model(labels, vocabularies, calibration, dict(header["provenance"]))


def _array(content: bytes, shape: tuple[int, ...]) -> Floats:
    array = np.frombuffer(content, _FLOAT).reshape(shape)
    if not (array.min() >= 0 and np.isfinite(array.max())):
        raise ValueError("counts must be finite and not negative")
    return array
