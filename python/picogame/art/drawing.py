"""A drawing as its editor holds it, in layers and frames, and the picture that it shows."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

import numpy as np

from picogame.art.animation import Box, Slice, Tag
from picogame.art.blending import paint
from picogame.art.errors import ArtError, Warn
from picogame.art.picture import MAX_PIXELS, Bytes, Picture, check_size
from picogame.art.playback import Span, played
from picogame.art.progress import track

T = TypeVar("T")

_MAX_PAINTED = 16 * MAX_PIXELS
_NAMES_SHOWN = 12


@dataclass(frozen=True)
class Layer:
    name: str
    parent: int | None = None  # the number of its group, which is lower than its own
    visible: bool = True
    opacity: int = 255
    mode: str = "normal"
    is_background: bool = False  # where the clear index is a colour like any other
    is_flattened: bool = False  # a group that is painted apart, and then as one layer


class Cel(NamedTuple):
    """What one layer holds in one frame."""

    box: Box
    pixels: Callable[[], Bytes]  # RGBA or indices, decoded on need
    opacity: int = 255
    z: int = 0


@dataclass
class Frame:
    duration: int
    cels: dict[int, Cel] = field(default_factory=dict)  # by layer
    palette: Bytes | None = None  # of an indexed drawing


@dataclass
class Drawing:
    width: int
    height: int
    layers: list[Layer] = field(default_factory=list)  # from the back
    frames: list[Frame] = field(default_factory=list)
    spans: list[Span] = field(default_factory=list)
    slices: list[tuple[str, dict[int, Slice]]] = field(default_factory=list)  # by first frame
    clear_index: int | None = None


def flatten(drawing: Drawing, layers: Sequence[str], tags: Sequence[str], warn: Warn) -> Picture:
    """The frames of these tags, showing these layers. With none named, it is all that shows."""
    count = len(drawing.frames)
    spans = _by_name([(span.name, span) for span in drawing.spans], "tag", warn)
    numbers: Sequence[int] = range(count)
    if tags:
        check_names("--tag", tags, spans)
        spans = {name: spans[name] for name in tags}
    for name, span in list(spans.items()):
        if not 0 <= span.first <= span.last or span.first >= count:
            warn(f"tag {name!r} has none of the {count} frames, and is left out")
            del spans[name]
        elif span.last >= count:  # left behind by an older editor, when frames were deleted
            spans[name] = span._replace(last=count - 1)
    if tags:
        numbers = sorted({number for span in spans.values() for number in span.frames})
    check_size("the animation", drawing.width, drawing.height, len(numbers))
    frames = [drawing.frames[number] for number in numbers]
    place = {number: at for at, number in enumerate(numbers)}
    kept = {name: s.moved(place[s.first] - s.first) for name, s in spans.items()}
    others = [s.moved(place[s.first] - s.first) for s in drawing.spans if s.first in place]
    slices = _by_name(drawing.slices, "slice", warn)
    return Picture(
        *_Painter(drawing, layers).painted(frames),
        durations=tuple(frame.duration for frame in frames),
        tags=played(kept, others, warn) or {"all": Tag(tuple(range(len(frames))))},
        slices={name: _held(keys, numbers) for name, keys in slices.items()},
    )


def check_names(flag: str, wanted: Iterable[str], known: Iterable[str]) -> None:
    names = list(dict.fromkeys(known))
    for name in wanted:
        if name not in names:
            listed = ", ".join(map(repr, names[:_NAMES_SHOWN])) or "none"
            more = " and more" * (len(names) > _NAMES_SHOWN)
            raise ArtError(f"{flag} {name!r} is not in the file, which has {listed}{more}")


def _by_name(items: Iterable[tuple[str, T]], kind: str, warn: Warn) -> dict[str, T]:
    named: dict[str, T] = {}
    copies: dict[str, int] = {}
    for name, item in items:
        free = name
        while free in named:
            copies[name] = copies.get(name, 1) + 1
            free = f"{name} {copies[name]}"
        named[free] = item
    for name in copies:
        warn(f"several {kind}s are named {name!r}, so the next is {name + ' 2'!r}, and so on")
    return named


def _held(keys: dict[int, Slice], numbers: Sequence[int]) -> tuple[Slice | None, ...]:
    """A key holds until the next, and one of no size hides the slice."""
    shown = [None, *(key if min(key.box[2:]) > 0 else None for _, key in sorted(keys.items()))]
    return tuple(shown[at] for at in np.searchsorted(sorted(keys), numbers, side="right"))


class _Painter:
    def __init__(self, drawing: Drawing, names: Sequence[str]) -> None:
        self._drawing = drawing
        self._shown = _shown_layers(drawing.layers, names)
        self._sheet: list[int | None] = []  # the flattened group that each layer is painted on
        for layer in drawing.layers:
            group = layer.parent
            is_own = group is None or drawing.layers[group].is_flattened
            self._sheet.append(group if is_own else self._sheet[group or 0])

    def painted(self, frames: list[Frame]) -> tuple[Bytes, Bytes | None, Bytes | None]:
        """The colours; and the indices and the palette, if they give the same picture."""
        drawing = self._drawing
        cels = (cel for frame in frames for cel in frame.cels.values())
        if sum(cel.box[2] * cel.box[3] for cel in cels) > _MAX_PAINTED:
            raise ArtError(f"the layers are too large: the limit is {_MAX_PAINTED:,} pixels in all")
        rgba = np.zeros((len(frames), drawing.height, drawing.width, 4), np.uint8)
        palette, indices = frames[0].palette, None
        if palette is not None:
            palette = self._palette(palette, any(self._backgrounds()))
            indices = np.full(rgba.shape[:3], palette[:, 3].argmin(), np.uint8)
        for number in track(range(len(frames)), "Painting frames"):
            self._paint(frames[number], rgba[number], None if indices is None else indices[number])
            if indices is not None and palette is not None:
                opaque = rgba[number, ..., 3] > 0
                if not np.array_equal(palette[indices[number][opaque]], rgba[number][opaque]):
                    palette = indices = None
        return rgba, indices, palette

    def _backgrounds(self) -> Iterable[bool]:
        return (self._drawing.layers[number].is_background for number in self._shown)

    def _palette(self, palette: Bytes, is_background: bool) -> Bytes:
        clear = self._drawing.clear_index
        if clear is not None and clear < len(palette) and not is_background:
            palette = palette.copy()
            palette[clear, 3] = 0
        return palette

    def _paint(self, frame: Frame, canvas: Bytes, indices: Bytes | None) -> None:
        stacks: dict[int | None, set[int]] = {None: set()}
        for number in self._shown & frame.cels.keys():
            member: int | None = number
            while member is not None:
                stacks.setdefault(self._sheet[member], set()).add(member)
                member = self._sheet[member]

        def depth(number: int) -> tuple[int, int]:
            z = frame.cels[number].z if number in frame.cels else 0
            return number + z, z

        def paint_stack(group: int | None, sheet: Bytes) -> Bytes:
            for number in sorted(stacks[group], key=depth):
                layer = self._drawing.layers[number]
                if number in stacks:
                    paint(sheet, paint_stack(number, 0 * sheet), layer.opacity, layer.mode)
                else:
                    self._paint_cel(frame.cels[number], layer, frame.palette, sheet, indices)
            return sheet

        paint_stack(None, canvas)

    def _paint_cel(
        self, cel: Cel, layer: Layer, palette: Bytes | None, canvas: Bytes, indices: Bytes | None
    ) -> None:
        x, y, width, height = cel.box
        left, top = max(x, 0), max(y, 0)
        right, bottom = min(x + width, canvas.shape[1]), min(y + height, canvas.shape[0])
        if left >= right or top >= bottom:
            return
        rgba = pixels = cel.pixels()[top - y : bottom - y, left - x : right - x]
        if palette is not None:
            colors = self._palette(palette, layer.is_background)
            rgba = np.pad(colors, ((0, 256), (0, 0)))[pixels]  # an index past the end is clear
            if indices is not None:
                np.copyto(indices[top:bottom, left:right], pixels, where=rgba[..., 3] > 0)
        opacity = round(cel.opacity * layer.opacity / 255)
        paint(canvas[top:bottom, left:right], rgba, opacity, layer.mode)


def _shown_layers(layers: list[Layer], names: Sequence[str]) -> set[int]:
    """A layer that is named shows even if it is hidden, and a group shows its visible layers."""
    paths: list[str] = []
    shown: set[int] = set()
    for number, layer in enumerate(layers):
        paths.append(layer.name if layer.parent is None else f"{paths[layer.parent]}/{layer.name}")
        inherits = not names if layer.parent is None else layer.parent in shown
        if layer.name in names or paths[-1] in names or (inherits and layer.visible):
            shown.add(number)
    check_names("--layer", set(names) - {layer.name for layer in layers}, paths)
    return shown
