import importlib
from contextlib import ExitStack
from types import SimpleNamespace

import picogame as pg
import pytest
from picogame.sim import Device


class Rig:
    """A simulated board. `rig.ui` is its picogame_ui, and so on for every library."""

    def __init__(self, device):
        self.device = device

    def __getattr__(self, name):
        return importlib.import_module("picogame_" + name)

    @property
    def board(self):
        """The picogame_board that the libraries get from the simulator."""
        return SimpleNamespace(FACTS=self.settings.FACTS)

    def module(self, name):
        return importlib.import_module(name)

    def start(self, **options):
        self.stage, self.buffer, _ = self.game.setup(**options)
        self.display = self.game.display()
        return self.stage

    def pixels(self, x, y, w, h):
        """The colours on the panel, row by row."""
        return [[self.device.pixel(x + i, y + j) for i in range(w)] for j in range(h)]

    def shows(self, text, x, y, fg, bg):
        """Whether the panel has this text there, as Canvas.text draws it."""
        w = 6 * len(text)
        memory = bytearray(w * 12 * 2)
        pg.Canvas(w, 12, buffer=memory).text(0, 0, text, fg, pg.FONT, bg)
        colors = memoryview(memory).cast("H").tolist()
        return self.pixels(x, y, w, 12) == [colors[row * w : row * w + w] for row in range(12)]

    def filled(self, x, y, w, h, color):
        return self.pixels(x, y, w, h) == [[color] * w] * h

    def sent_by(self, action):
        """The bytes that a call puts on the wire."""
        before = self.device.display.bytes_sent
        action()
        return self.device.display.bytes_sent - before

    def tap(self, buttons, name, action):
        """Poll with a button freshly down, and return what `action(buttons)` makes of it."""
        self.device.hold(name)
        buttons.poll()
        result = action(buttons)
        self.device.release(name)
        buttons.poll()
        return result


@pytest.fixture
def boot():
    """Switches a board on, given Device's arguments; the one before is switched off."""
    with ExitStack() as stack:

        def boot(*args, **options):
            stack.close()
            return Rig(stack.enter_context(Device(*args, **options)))

        yield boot


@pytest.fixture
def rig(boot):
    return boot()


@pytest.fixture
def original_engine():
    """The module, less what the libraries use and the original's firmware lacks."""
    engine = SimpleNamespace(**vars(pg))
    del engine.draw_text8, engine.Text
    engine.Tilemap = lambda tileset, cols, rows: pg.Tilemap(tileset, cols, rows)
    return engine
