"""Reads the JSON that Aseprite writes beside a sprite sheet."""

import json
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path, PureWindowsPath
from typing import Any

import numpy as np

from picogame.art.animation import Box, Slice
from picogame.art.aseprite_names import Entry, Node, frame_numbers, grouped, named, sprites_of
from picogame.art.drawing import Cel, Drawing, Frame, Layer
from picogame.art.errors import ArtError, reading
from picogame.art.job import Job
from picogame.art.options import Options
from picogame.art.picture import Bytes, Picture, check_size
from picogame.art.playback import Span

_MAX_FRAMES = 65535
_SHEET_SUFFIXES = (".png", ".gif", ".bmp", ".jpg")


def read_sheet(job: Job, options: Options, sprite: str | None, tags: Collection[str]) -> Drawing:
    """The frames of one sprite, or of all. `tags` settles which tag a partial sheet holds."""
    document = json.loads(job.source.read_bytes(), object_pairs_hook=_Object, parse_float=_whole)
    listed, meta = document["frames"], document.get("meta", {})
    nodes = getattr(listed, "pairs", None) or [(node.get("filename"), node) for node in listed]
    sheet = job.image(_sheet_path(job.source, meta), options)
    spans = [
        Span(str(t["name"]), t["from"], t["to"], t.get("direction", ""), int(t.get("repeat", 0)))
        for t in meta.get("frameTags", ())
    ]
    layers = {str(layer["name"]): layer for layer in meta.get("layers", ())}
    entries = named([(str(name or ""), node) for name, node in nodes], spans, layers)
    slices = meta.get("slices", ())
    if any(_is_grid_cell(entry.node) for entry in entries):
        entries = [Entry(e.name, e.node | {"spriteSourceSize": {}}, e.sprite) for e in entries]
        if spans or slices:
            job.left_out("tags and slices, as Split Grid made a frame of every cell")
        spans, slices = [], ()
    sprites = sprites_of(entries, spans, sprite, job.left_out)
    sizes = [
        e.node.get("sourceSize") or e.node["frame"] for own, _ in sprites.values() for e in own
    ]
    width, height = (max((size[side] for size in sizes), default=0) for side in "wh")
    check_size("the animation", width, height)
    builder = _Builder(Drawing(width, height), sheet, layers, tags, job)
    for name, (own, own_spans) in sprites.items():
        builder.add(own, own_spans, name if len(sprites) > 1 else None)
    if len({entry.sprite for entry in entries}) == 1:
        builder.add_slices(slices)
    elif slices:
        job.left_out("slices that name no sprite")
    noted = (node for key in ("frameTags", "layers", "slices") for node in meta.get(key, ()))
    if any(node.get("data") or node.get("properties") for node in noted):
        job.left_out("user data")
    return builder.drawing


class _Object(dict[str, Any]):
    """Aseprite may give many frames one name, even where the names are keys."""

    def __init__(self, pairs: list[tuple[str, Any]]) -> None:
        super().__init__(pairs)
        self.pairs = pairs


def _whole(text: str) -> int:
    return round(float(text))


def _sheet_path(path: Path, meta: Node) -> Path:
    """The name is as it was given to Aseprite, which may have been run anywhere."""
    places = [path.with_suffix(suffix) for suffix in _SHEET_SUFFIXES]
    if meta.get("image"):
        name = PureWindowsPath(meta["image"])  # understands both kinds of slash
        places = [path.parent / name.name]
        if not name.anchor:
            places.insert(0, path.parent / name.as_posix())
            places += [folder / name.as_posix() for folder in path.resolve().parents[1:]]
    for place in places:
        with reading(place, "picture"):  # it counts as an input even while it is missing
            if place.is_file():
                return place
    return places[0]


def _is_grid_cell(node: Node) -> bool:
    place, size = node.get("spriteSourceSize"), node.get("sourceSize")
    return bool(place and size and (place["x"] >= size["w"] or place["y"] >= size["h"]))


class _Builder:
    def __init__(
        self,
        drawing: Drawing,
        sheet: Picture,
        layers: dict[str, Node],
        tags: Collection[str],
        job: Job,
    ) -> None:
        self.drawing, self._listed, self._asked, self._job = drawing, layers, tags, job
        self._pixels = (sheet.rgba if sheet.indices is None else sheet.indices)[0]
        self._palette = sheet.palette
        self._layers: dict[tuple[str, int], int] = {}
        self._origins: list[int] = []  # each frame's number in the sprite

    def add(self, entries: list[Entry], spans: list[Span], prefix: str | None) -> None:
        """One sprite's frames and tags. Among several, its tags are known as "sprite/tag"."""
        drawing = self.drawing
        start, known = len(drawing.frames), len(drawing.spans)
        by_tag, by_name = grouped(entries, "tag"), {span.name: span for span in spans}
        if entries[0].from_zero and any(by_tag):  # Split Tags, or one tag
            for name, own in by_tag.items():
                self._add_tag(own, by_name.get(name))
        elif len(by_tag) == 1:
            self._add_timeline(entries, spans)
        elif by_tag.keys() <= by_name.keys() and len(entries) != 1 + max(s.last for s in spans):
            for name, own in by_tag.items():
                self._add_tag(own, by_name[name])
        else:
            self._add_timeline([replace(entry, number=None) for entry in entries], spans)
            if not spans:
                self._add_named_runs(entries, start)
        if prefix is not None:
            own_spans = [s._replace(name=f"{prefix}/{s.name}") for s in drawing.spans[known:]]
            drawing.spans[known:] = [Span(prefix, start, len(drawing.frames) - 1), *own_spans]

    def add_slices(self, slices: Iterable[Node]) -> None:
        for node in slices:
            keys = {int(key["frame"]): _slice(key) for key in node.get("keys", ())}
            starts, held = sorted(keys), {}
            for frame, at in enumerate(np.searchsorted(starts, self._origins, side="right")):
                held[frame] = keys[starts[at - 1]] if at else Slice((0, 0, 0, 0))
            self.drawing.slices.append((str(node["name"]), held))

    def _add_named_runs(self, entries: list[Entry], start: int) -> None:
        """With no tags, "walk_0" and "walk_1" in a row are an animation."""
        self.drawing.spans.append(Span("all", start, start + len(entries) - 1))
        places: dict[str, list[int]] = {}
        for place, entry in enumerate(entries, start):
            places.setdefault(entry.tag, []).append(place)
        for name, run in places.items():
            if name not in ("", "all") and run[-1] - run[0] == len(run) - 1:
                self.drawing.spans.append(Span(name, run[0], run[-1]))

    def _add_tag(self, entries: list[Entry], span: Span | None) -> None:
        numbers = frame_numbers(entries)
        start, count = len(self.drawing.frames), max(numbers) - min(numbers) + 1
        first = min(numbers)
        if span and count < len(span.frames) <= _MAX_FRAMES:
            count = len(span.frames)
            first = 0 if max(numbers) < count else min(span.first, first)
            count = max(count, max(numbers) - first + 1)
        self._add_frames(entries, numbers, range(first, first + count), span.first if span else 0)
        span = span or Span(entries[0].tag, 0, 0)
        self.drawing.spans.append(span._replace(first=start, last=start + count - 1))

    def _add_timeline(self, entries: list[Entry], spans: list[Span]) -> None:
        numbers = frame_numbers(entries)
        first, last = min(numbers), max(numbers)
        end = max((span.last for span in spans), default=-1)
        is_whole = len(set(numbers)) == last - first + 1
        if not entries[0].from_zero and end in (-1, len(entries) - 1):  # no need of the numbers
            numbers, first, last = list(range(len(entries))), 0, len(entries) - 1
        elif first and (end == last - first or (end < last - first and not entries[0].from_zero)):
            numbers, first, last = [number - first for number in numbers], 0, last - first
        if is_whole and (first or end > last):
            alike = [span for span in spans if len(span.frames) == last - first + 1]
            if chosen := [s for s in alike if s.first == first or not first]:
                asked = [span for span in chosen if span.name in self._asked]
                if len(asked or chosen) == 1:
                    self._add_tag(entries, (asked or chosen)[0])
                    return
                spans = self._unmatched(f"say which it is with --tag {chosen[0].name!r} or another")
            elif any(span.first > last or span.last < first for span in spans) and not first:
                spans = self._unmatched("export all frames, without Ignore Empty")
        # Frames that Ignore Empty dropped come back, as tags and slices count them.
        spans = [span for span in spans if span.first <= last and span.last >= first]
        first = min([first, *(span.first for span in spans)])
        if (end := max([last, *(span.last for span in spans)])) > last:
            self._job.warn(f"the tags count {end - last} more frames at the end, taken to be empty")
        shift = len(self.drawing.frames) - first
        self._add_frames(entries, numbers, range(first, end + 1), first)
        self.drawing.spans += [span.moved(shift) for span in spans]

    def _unmatched(self, cure: str) -> list[Span]:
        self._job.left_out(f"the tags, as the sheet holds only a part of the sprite ({cure})")
        return []

    def _add_frames(
        self, entries: list[Entry], numbers: list[int], timeline: range, origin: int
    ) -> None:
        if len(self.drawing.frames) + len(timeline) > _MAX_FRAMES:
            raise ArtError(f"the animation is too long: the limit is {_MAX_FRAMES:,} frames")
        frames = {number: Frame(0, palette=self._palette) for number in timeline}
        seen: Counter[tuple[str, int]] = Counter()  # layers of different groups may share a name
        for entry, number in zip(entries, numbers, strict=True):
            layer = self._layer(entry.layer, seen[entry.layer, number])
            seen[entry.layer, number] += 1
            notes = self._listed.get(entry.layer, {}).get("cels", ())
            at = origin + number - timeline.start
            z = next((int(note.get("zIndex", 0)) for note in notes if note["frame"] == at), 0)
            frames[number].duration = int(entry.node.get("duration", 100))
            frames[number].cels[layer] = self._cel(entry, number)._replace(z=z)
        durations = Counter(frame.duration for frame in frames.values() if frame.cels)
        for frame in frames.values():
            if not frame.cels:
                frame.duration = usual = durations.most_common(1)[0][0]
                if len(durations) > 1:
                    self._job.warn(
                        f"Ignore Empty lost how long the empty frames last: {usual} ms here"
                    )
        self.drawing.frames += frames.values()
        self._origins += range(origin, origin + len(timeline))

    def _layer(self, name: str, copy: int = 0) -> int:
        """Its number. The sheet's pixels have the layer's opacity in them already."""
        if (name, copy) not in self._layers:
            node = self._listed.get(name, {})
            group = node.get("group", name)
            parent = None if group == name else self._layer(group)
            self._layers[name, copy] = len(self.drawing.layers)
            self.drawing.layers.append(Layer(name, parent, mode=node.get("blendMode", "normal")))
        return self._layers[name, copy]

    def _cel(self, entry: Entry, number: int) -> Cel:
        x, y, width, height = _box(entry.node["frame"])
        is_rotated = entry.node.get("rotated")
        across, down = (height, width) if is_rotated else (width, height)
        patch: Bytes = self._pixels[y : y + down, x : x + across]
        if min(x, y) < 0 or patch.shape[:2] != (down, across):
            raise ArtError(f"frame {number} lies outside the sheet: export both files again")
        place = entry.node.get("spriteSourceSize") or {"x": 0, "y": 0}
        size = place if "w" in place else entry.node.get("sourceSize", {"w": width})
        padding = max(0, (width - size["w"]) // 2)  # Aseprite counts its "inner padding" in
        patch = np.rot90(patch) if is_rotated else patch
        patch = patch[padding : height - padding, padding : width - padding]
        box = place["x"], place["y"], patch.shape[1], patch.shape[0]
        return Cel(box, partial(np.asarray, patch))


def _box(node: Node) -> Box:
    return int(node["x"]), int(node["y"]), int(node["w"]), int(node["h"])


def _slice(key: Node) -> Slice:
    pivot = (int(key["pivot"]["x"]), int(key["pivot"]["y"])) if "pivot" in key else None
    return Slice(_box(key["bounds"]), pivot, _box(key["center"]) if "center" in key else None)
