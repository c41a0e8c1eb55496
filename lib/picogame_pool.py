"""A fixed set of sprites that are reused, so that spawning allocates nothing."""

import picogame as pg


class Pool:
    """A sprite is alive exactly while it is visible."""

    def __init__(
        self,
        scene: pg.Scene,
        bitmap: pg.Bitmap,
        capacity: int,
        anchor: "tuple[float, float] | None" = None,
        fixed: bool = False,
    ) -> None:
        self.items = [pg.Sprite(bitmap, visible=False) for _ in range(capacity)]
        for sprite in self.items:
            if anchor is not None:
                sprite.anchor = anchor
            scene.add(sprite, fixed=fixed)

    def spawn(self) -> "pg.Sprite | None":
        """Show and return the first hidden sprite, as it was left; None if all are in use."""
        for sprite in self.items:
            if not sprite.visible:
                sprite.visible = True
                return sprite
        return None

    def free(self, s: pg.Sprite) -> None:
        s.visible = False

    def free_all(self) -> None:
        for sprite in self.items:
            sprite.visible = False

    def count(self) -> int:
        alive = 0
        for sprite in self.items:
            if sprite.visible:
                alive += 1
        return alive
