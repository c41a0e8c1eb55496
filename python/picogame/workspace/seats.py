"""Gives each game a name on the board, which it keeps from one deploy to the next."""

import glob
import re
import unicodedata
from collections.abc import Collection, Sequence
from itertools import count

from picogame.workspace import save_keys
from picogame.workspace.bundle import Bundle
from picogame.workspace.manifest import Manifest, Record
from picogame.workspace.references import ANYTHING, References

_LONGEST_NAME = 20
_FILE_NAME = re.compile(r"[\w/-]+\.(?!m?py$)\w+")


def seat(bundles: Sequence[Bundle], old: Manifest) -> tuple[dict[Bundle, str], dict[str, Record]]:
    """The games' names, and the records of all that the board has had behind its launcher.

    A lone game gets a name only if it has had one, or if it would take another's saves.
    """
    names, records = _recognised(bundles, old.games), dict(old.games)
    last = last_alone(bundles, old)
    for bundle in sorted(bundles, key=lambda each: (each not in names, each is not last)):
        name = names.get(bundle) or free_name(bundle.name, records)
        before, keys = records.get(name, Record()), save_keys.of(bundle)
        taken = {key for other in records.keys() - {name} for key in _held(records[other])}
        clashing = {key for key in keys - {*before.keys} if save_keys.clashes(key, taken)}
        if len(bundles) > 1 or bundle in names or clashing:
            names[bundle] = name
            records[name] = Record(
                bundle.marks(),
                _written(bundle.references),
                sorted({*before.keys, *keys}),
                sorted({*before.apart, *clashing}),
            )
    return names, records


def last_alone(bundles: Sequence[Bundle], old: Manifest) -> Bundle | None:
    """Which of them has the board to itself now."""
    likeness = {bundle: _likeness(bundle, old.game) for bundle in bundles}
    likest = max(bundles, key=likeness.__getitem__)
    return likest if likeness[likest][1] else None


def free_name(wish: str, taken: Collection[str]) -> str:
    plain = unicodedata.normalize("NFKD", wish).encode("ascii", "ignore").decode().lower()
    stem = "_".join(re.findall(r"[a-z\d]+", plain))[:_LONGEST_NAME] or "game"
    return next(name for n in count(1) if (name := stem + f"_{n}" * (n > 1)) not in taken)


def _written(references: References) -> list[str]:
    """A game that writes to a name that cannot be read here may write to any that it has."""
    if ANYTHING not in references.written:
        return sorted(references.written)
    names = (glob.escape(text) for text in references.texts if _FILE_NAME.fullmatch(text))
    return sorted({*references.written, *references.paths, *names} - {ANYTHING})


def _held(record: Record) -> set[str]:
    return {*record.keys} - {*record.apart}


def _likeness(bundle: Bundle, marks: list[str]) -> tuple[bool, int]:
    return bundle.name_mark() in marks, len(set(bundle.marks()).intersection(marks))


def _recognised(bundles: Sequence[Bundle], records: dict[str, Record]) -> dict[Bundle, str]:
    """By its name, or else by all of its modules: games often share a few."""
    pairs = {(b, name): _likeness(b, r.marks) for b in bundles for name, r in records.items()}
    names: dict[Bundle, str] = {}
    for bundle, name in sorted(pairs, key=pairs.__getitem__, reverse=True):
        is_named_so, shared = pairs[bundle, name]
        is_same = is_named_so or 0 < shared == len(records[name].marks) - 1
        if is_same and bundle not in names and name not in names.values():
            names[bundle] = name
    return names
