"""Tells from the names in an exported sheet what each of its rectangles is.

An export lists every tag as the whole sprite numbers it, whichever frames it holds. Only a name,
such as "hero (cape) #walk 3.aseprite", gives a frame's sprite, layer, tag and number.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from fnmatch import fnmatchcase
from itertools import pairwise
from typing import Any

from picogame.art.drawing import check_names
from picogame.art.errors import Warn
from picogame.art.playback import Span

Node = dict[str, Any]

_MAX_NAME = 500
_SUFFIX = re.compile(r"\.(ase|aseprite|png|gif|bmp|jpe?g)$", re.IGNORECASE)
_USUAL_NAME = re.compile(r"(.*?)(?: \((.*)\))?(?: #(.*?))?(?: (\d{1,9}))?", re.DOTALL)
_OWN_NAME = re.compile(r"(.*?)[ _.-]?(\d{1,9})?", re.DOTALL)


@dataclass(frozen=True)
class Entry:
    """One rectangle of the sheet."""

    name: str
    node: Node
    sprite: str = ""
    layer: str = ""
    tag: str = ""
    number: int | None = None
    from_zero: bool = False  # as Aseprite numbers frames, unless given a format


def named(nodes: list[tuple[str, Node]], spans: list[Span], layers: Collection[str]) -> list[Entry]:
    tags = {span.name for span in spans}
    usual = [_by_usual_name(name, node, tags, layers) for name, node in nodes]
    own = [_by_own_name(name, node) for name, node in nodes]
    if any(entry.tag in tags or entry.layer in layers for entry in usual):
        return usual
    sprites = grouped(usual, "sprite").values()
    longest = max(map(len, sprites), default=0)
    are_sprites = any(name.lower().endswith((".ase", ".aseprite")) for name, _ in nodes)
    is_numbered = any(e.number is not None for e in usual) or all(e.number is None for e in own)
    tags_span_all = len(sprites) > 1 and any(span.last >= longest for span in spans)
    return usual if are_sprites and is_numbered and not tags_span_all else own


def _parts(pattern: re.Pattern[str], name: str) -> tuple[str, ...]:
    match = pattern.fullmatch(_SUFFIX.sub("", name[-_MAX_NAME:]))
    assert match, "it fits any text"
    return match.groups("")


def _by_usual_name(name: str, node: Node, tags: set[str], layers: Collection[str]) -> Entry:
    sprite, layer, tag, number = _parts(_USUAL_NAME, name)
    if f"{tag} {number}" in tags and tag not in tags:  # a tag of one frame has no number
        tag, number = f"{tag} {number}", ""
    if layer and layers and layer not in layers:  # a copy of a file, such as "hero (1)"
        sprite, layer = f"{sprite} ({layer})", ""
    return Entry(name, node, sprite, layer, tag, int(number) if number else None, True)


def _by_own_name(name: str, node: Node) -> Entry:
    """In a format of the artist's, what comes before the number may be anything."""
    stem, number = _parts(_OWN_NAME, name)
    return Entry(name, node, tag=stem, number=int(number) if number else None)


def grouped(entries: Iterable[Entry], field: str) -> dict[str, list[Entry]]:
    groups: dict[str, list[Entry]] = {}
    for entry in entries:
        groups.setdefault(getattr(entry, field), []).append(entry)
    return groups


def sprites_of(
    entries: list[Entry], spans: list[Span], wanted: str | None, left_out: Warn
) -> dict[str, tuple[list[Entry], list[Span]]]:
    """The frames and the tags of each sprite in the sheet, or of those that --sprite names."""
    groups = grouped(entries, "sprite")
    shares = [spans] if len(groups) == 1 else _shared_out(spans, groups, left_out)
    sprites = dict(zip(groups, zip(groups.values(), shares, strict=True), strict=True))
    if wanted is None:
        return sprites
    if wanted in sprites:
        return {wanted: sprites[wanted]}
    patterns = wanted, f"{wanted}[ _./0-9-]*"
    chosen = [e for e in entries if any(fnmatchcase(e.name, pattern) for pattern in patterns)]
    if not chosen:
        check_names("--sprite", [wanted], (e.sprite or e.tag or e.name for e in entries))
    if spans and len(chosen) < len(entries):
        left_out("the tags, as --sprite took frames by their names")
        spans = []
    groups = grouped(chosen, "sprite")
    return {name: (own, spans if len(groups) == 1 else []) for name, own in groups.items()}


def _shared_out(
    spans: list[Span], sprites: dict[str, list[Entry]], left_out: Warn
) -> list[list[Span]]:
    """The tags of several sprites come in one list, with each sprite's in order of time."""
    runs: list[list[Span]] = []
    for span in spans:
        if not runs or (span.first, -span.last) <= (runs[-1][-1].first, -runs[-1][-1].last):
            runs.append([])
        runs[-1].append(span)
    if len(runs) == len(sprites):
        return runs
    owners = [max(filter(s.name.startswith, sprites), key=len, default=None) for s in spans]
    if None in owners:
        left_out("tags that name no sprite (export with Split Tags)")
        return [[] for _ in sprites]
    return [[s for s, o in zip(spans, owners, strict=True) if o == name] for name in sprites]


def frame_numbers(entries: list[Entry]) -> list[int]:
    """Each entry's frame: the number in its name, if these can be trusted, or else its place."""
    numbers = [entry.number for entry in entries if entry.number is not None]
    has_layers = any(entry.layer for entry in entries)
    if len(numbers) == len(entries) and (has_layers or all(a < b for a, b in pairwise(numbers))):
        return numbers
    seen: Counter[str] = Counter()
    places = []
    for entry in entries:
        places.append(seen[entry.layer])
        seen[entry.layer] += 1
    return places
