"""Reads the JSON that Aseprite writes beside a sprite sheet."""

from dataclasses import replace
from pathlib import Path, PureWindowsPath
from typing import Any

import numpy as np

from picogame.art.animation import Tag
from picogame.art.errors import ArtError, Warn
from picogame.art.picture import Bytes, Picture, check_size

_MAX_REPEAT = 1000


def sheet_path(path: Path, document: dict[str, Any]) -> Path:
    name = PureWindowsPath(document["meta"]["image"])  # understands both kinds of slash
    # An absolute path is that of the artist's machine; the sheet is exported beside the JSON.
    return path.parent / (name.name if name.anchor else name.as_posix())


def unpack(sheet: Picture, document: dict[str, Any], warn: Warn) -> Picture:
    """The frames of `sheet` at their full size, with their durations and tags."""
    listed = document["frames"]
    frames = list(listed.values()) if isinstance(listed, dict) else listed
    sizes = [frame.get("sourceSize", frame["frame"]) for frame in frames]
    width = max((size["w"] for size in sizes), default=0)
    height = max((size["h"] for size in sizes), default=0)
    check_size("the animation", width, height, len(frames))

    def restored(pixels: Bytes, blank: int = 0) -> Bytes:
        result = np.full((len(frames), height, width, *pixels.shape[3:]), blank, np.uint8)
        for number, frame in enumerate(frames):
            patch = _cut(pixels[0], frame, number)
            place = frame.get("spriteSourceSize", {"x": 0, "y": 0})
            patch = _without_padding(patch, place)
            x, y = place["x"], place["y"]
            result[number, y : y + patch.shape[0], x : x + patch.shape[1]] = patch
        return result

    durations = tuple(int(frame.get("duration", 100)) for frame in frames)
    picture = Picture(restored(sheet.rgba))
    if sheet.indices is not None and sheet.palette is not None:
        indices = restored(sheet.indices, int(sheet.palette[:, 3].argmin()))
        picture = replace(picture, indices=indices, palette=sheet.palette)
    return replace(picture, durations=durations, tags=_tags(document, len(frames), warn))


def _cut(pixels: Bytes, frame: dict[str, Any], number: int) -> Bytes:
    x, y, w, h = (frame["frame"][key] for key in "xywh")
    if frame.get("rotated"):
        w, h = h, w
    patch = pixels[y : y + h, x : x + w]
    if min(x, y) < 0 or patch.shape[:2] != (h, w):
        raise ArtError(f"frame {number} lies outside the sheet: export both files again")
    return np.rot90(patch) if frame.get("rotated") else patch


def _without_padding(patch: Bytes, place: dict[str, int]) -> Bytes:
    """Aseprite counts its "inner padding" in a frame's rectangle."""
    height, width = patch.shape[:2]
    padding = max(0, (width - place.get("w", width)) // 2)
    return patch[padding : height - padding, padding : width - padding]


def _tags(document: dict[str, Any], count: int, warn: Warn) -> dict[str, Tag]:
    tags: dict[str, Tag] = {}
    for tag in document["meta"].get("frameTags", ()):
        name = str(tag["name"])
        if not 0 <= tag["from"] <= tag["to"] < count:
            raise ArtError(f"tag {name!r} runs past the sheet's {count} frames")
        if name in tags:
            warn(f"two tags are named {name!r} and the first is kept: rename the other")
        tags.setdefault(name, _played(tag))
    return tags or {"all": Tag(tuple(range(count)))}


def _played(tag: dict[str, Any]) -> Tag:
    direction = tag.get("direction", "forward")
    run = tuple(range(tag["from"], tag["to"] + 1))
    if direction.endswith("reverse"):
        run = run[::-1]
    pingpong = direction.startswith("pingpong")
    cycle = run + run[-2:0:-1] if pingpong else run
    repeat = int(tag.get("repeat", 0))
    if not 0 < repeat <= _MAX_REPEAT:
        return Tag(cycle)
    length = 1 + repeat * (len(run) - 1) if pingpong else repeat * len(run)  # each way counts
    return Tag((cycle * repeat)[:length], loop=False)
