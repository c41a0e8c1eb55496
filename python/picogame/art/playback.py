"""The order in which Aseprite plays the frames of a tag."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping
from functools import cache
from typing import NamedTuple

from picogame.art.animation import Tag
from picogame.art.errors import Warn

_MAX_STEPS = 4096  # that repeats may add to a tag


class Span(NamedTuple):
    """A tag as the editor has it."""

    name: str
    first: int
    last: int
    direction: str = "forward"
    repeat: int = 0

    @property
    def frames(self) -> range:
        return range(self.first, self.last + 1)

    @property
    def bounces(self) -> bool:
        return self.direction.startswith("pingpong")

    @property
    def is_reversed(self) -> bool:
        return self.direction.endswith("reverse")

    def moved(self, by: int) -> "Span":
        return self._replace(first=self.first + by, last=self.last + by)


def played(spans: Mapping[str, Span], others: Iterable[Span], warn: Warn) -> dict[str, Tag]:
    """Those of `others` that lie inside a span play there with their own direction and repeats."""
    special = sorted(
        (s for s in others if s.frames and (s.repeat > 1 or s.bounces or s.is_reversed)),
        key=lambda s: (s.first, -s.last),
    )
    firsts = [span.first for span in special]

    def parts(outer: Span) -> list[Span | int]:
        found: list[Span | int] = []
        at = outer.first
        for inner in special[bisect_left(firsts, at) : bisect_left(firsts, outer.last + 1)]:
            if at <= inner.first and inner.last <= outer.last and inner.frames != outer.frames:
                found += *range(at, inner.first), inner
                at = inner.last + 1
        return [*found, *range(at, outer.last + 1)]

    @cache
    def one_way(span: Span, backwards: bool) -> tuple[int, ...]:
        run: list[int] = []
        for part in parts(span)[:: -1 if backwards else 1]:
            run += (part,) if isinstance(part, int) else whole(part, backwards)
            if len(run) > len(span.frames) + _MAX_STEPS:
                warn(f"the tags inside {span.name!r} repeat too often, so there each plays once")
                return tuple(span.frames[:: -1 if backwards else 1])
        return tuple(run)

    @cache
    def whole(span: Span, backwards: bool) -> tuple[int, ...]:
        """Each way of a ping-pong counts as a repeat."""
        backwards ^= span.is_reversed
        run = list(one_way(span, backwards))
        for _ in range(1, min(span.repeat, _MAX_STEPS + 1) or 1 + span.bounces):
            backwards ^= span.bounces
            run += one_way(span, backwards)[span.bounces :]
            if len(run) > 2 * (len(span.frames) + _MAX_STEPS):  # more than its holder takes
                break
        return tuple(run)

    def tag(span: Span) -> Tag:
        if span.repeat > 0 and (span.repeat - 1) * len(one_way(span, False)) <= _MAX_STEPS:
            return Tag(whole(span, False), loop=False)
        cycle = whole(span._replace(repeat=0), False)
        return Tag(cycle[:-1] if span.bounces and len(cycle) > 1 else cycle)

    return {name: tag(span) for name, span in spans.items()}
