"""A fixed set of sprites that are reused, so that spawning allocates nothing."""

import picogame as pg

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# One text, as deploy adds the engine's blending to a game if a text is exactly one of the last two.
*_NAMES, _ALPHA = "shadow flash tint dither add alpha".split()  # noqa: SIM905
_PLAIN = "shadow", False


def effect_of(sprite: pg.Sprite) -> "tuple[str, Any]":
    """An attribute and its value. Set after `shadow = True`, they replace any other effect."""
    for name in _NAMES:
        if getattr(sprite, name, 0):
            return name, getattr(sprite, name)
    return _PLAIN


class Pool:
    """`alive[i]` says whether `items[i]` is in use. A sprite that is only hidden still is."""

    def __init__(
        self,
        scene: pg.Scene,
        bitmap: pg.Bitmap,
        capacity: int,
        anchor: "tuple[float, float] | None" = None,
        fixed: bool = False,
    ) -> None:
        self.items = [pg.Sprite(bitmap, visible=False) for _ in range(capacity)]
        self._alive = bytearray(len(self.items))
        self._looks: "Any" = None
        self._count = 0
        self._lent = False  # whether the game has `alive`, and so may make _count wrong
        for sprite in self.items:
            if anchor is not None:
                sprite.anchor = anchor
            scene.add(sprite, fixed=fixed)

    def __getattr__(self, name: str) -> "Any":
        if name != "alive":
            raise AttributeError("'Pool' object has no attribute '%s'" % name)
        self._lent = True
        self.alive: bytearray = self._alive
        return self._alive

    def baseline(self) -> "Pool":
        """From now on, spawn() makes each sprite look as it does now."""
        self._looks = []
        last = None
        for s in self.items:
            alpha = getattr(s, _ALPHA, None)
            look = effect_of(s), alpha, s.scale, s.angle, s.frame, s.flip_x, s.flip_y, s.transpose
            last = last if look == last else look  # those that are alike share one
            self._looks.append(last)
        return self

    def spawn(self) -> "pg.Sprite | None":
        """Show and return the first free sprite; None if all are in use."""
        at = self._alive.find(b"\0")
        if at < 0:
            return None
        if self._looks is None:
            self.baseline()
        self._alive[at] = 1
        self._count += 1
        s = self.items[at]
        effect, alpha, s.scale, s.angle, s.frame, s.flip_x, s.flip_y, s.transpose = self._looks[at]
        s.shadow = s.visible = True
        if effect is _PLAIN:
            s.shadow = False
        else:
            setattr(s, effect[0], effect[1])
        if alpha is not None:
            setattr(s, _ALPHA, alpha)
        return s

    def free(self, s: pg.Sprite) -> None:
        try:
            at = self.items.index(s)
        except ValueError:
            raise ValueError("the sprite is not from this pool")
        self._count -= self._alive[at]
        self._alive[at] = s.visible = False

    def free_all(self) -> None:
        for at in range(len(self.items)):
            self._alive[at] = self.items[at].visible = False
        self._count = 0

    def count(self) -> int:
        return self._alive.count(b"\1") if self._lent else self._count
