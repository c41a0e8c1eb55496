import numpy as np
import pytest
from picogame.sim import Game
from PIL import Image


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("PICOGAME_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


class Folder:
    """A game's."""

    def __init__(self, root):
        self.root = root

    def write(self, place, text):
        path = self.root / place
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode() if isinstance(text, str) else text)
        return path

    def picture(self, place, width=8, height=8, colors=20, seed=0):
        """Of random pixels."""
        random = np.random.default_rng(seed)
        palette = random.permutation(32)[:colors, None].repeat(3, axis=1).astype(np.uint8) * 8
        pixels = palette[random.permutation(width * height).reshape(height, width) % colors]
        Image.fromarray(pixels).save(path := self.write(place, b""))
        return path

    def run(self, code, **options):
        """The program's variables at its end."""
        with Game(self.write("main.py", code), **options) as game:
            game.wait(1)
            self.notes = game.notes
            return dict(game.globals)

    def error(self, code):
        with Game(self.write("main.py", code)) as game:
            with pytest.raises(Exception) as caught:  # noqa: B017
                game.wait(1)
            return game.describe(caught.value)


@pytest.fixture
def game(tmp_path):
    return Folder(tmp_path / "game")
