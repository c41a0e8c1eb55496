"""A window and loudspeakers for a game, whose virtual time it holds to the wall clock."""

import os
import time
from typing import TYPE_CHECKING

import pygame

from picogame.sim.boards import Board
from picogame.sim.controls import Controls
from picogame.sim.game import Game
from picogame.sim.pace import Pace
from picogame.sim.speaker import RATE

if TYPE_CHECKING:
    from picogame.sim.overlay import Overlay

_RGB565 = (0xF800, 0x07E0, 0x001F, 0)
_MOUSE = pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.MOUSEMOTION
_PREFERRED_WIDTH = 960
_SOUND_BYTES_PER_MS = 2 * RATE // 1000


class _Loudspeakers:
    def __init__(self) -> None:
        pygame.mixer.init(RATE, -16, 1, 512, allowedchanges=0)
        self._channel = pygame.mixer.Channel(0)
        self.pending = bytearray()

    def feed(self) -> None:
        """Start with some sound in hand, and let go of what a slow sound card falls behind by."""
        del self.pending[: -200 * _SOUND_BYTES_PER_MS]
        needed = (20 if self._channel.get_busy() else 60) * _SOUND_BYTES_PER_MS
        if len(self.pending) >= needed and not self._channel.get_queue():
            chunk = bytes(self.pending)
            del self.pending[: len(chunk)]
            self._channel.queue(pygame.mixer.Sound(buffer=chunk))


class Window:
    """`wish` becomes "quit" or "restart" when the user asks for that."""

    def __init__(self, board: Board, scale: int | None, overlay: bool) -> None:
        self.wish = ""
        self._overlay_on = overlay
        pygame.display.init()
        pygame.font.init()
        invisible = pygame.display.get_driver() in ("dummy", "offscreen")
        if invisible and "SDL_VIDEODRIVER" not in os.environ:
            raise OSError("there is no screen to open a window on: use --headless")
        if scale is None:
            width, height = pygame.display.get_desktop_sizes()[0]
            room = min(_PREFERRED_WIDTH, width) // board.width, (height - 80) // board.height
            scale = max(min(room), 1)
        self._screen = pygame.display.set_mode(
            (board.width * scale, board.height * scale), pygame.RESIZABLE
        )
        self._controls = Controls()
        self._loudspeakers: _Loudspeakers | None = None
        try:
            self._loudspeakers = _Loudspeakers()
        except pygame.error as error:
            self._silence = f"playing without sound: {error}"

    def attach(self, game: Game, live: bool) -> None:
        self._game = game
        self._panel = pygame.Surface(game.board.size, 0, 16, _RGB565)
        self._overlay: Overlay | None = None
        self._controls.connect(game.buttons if live else None)
        self._pace = Pace(game.clock)
        self._shown: object = None
        self.wish = ""
        if self._loudspeakers:
            game.speaker.listen(self._loudspeakers.pending.extend)
        else:
            game.note(self._silence)
        program = game.program
        name = program.parent.name if program.stem in ("code", "main") else program.stem
        pygame.display.set_caption(f"{name} - picogame ({game.board.name})")

    def prepare(self) -> None:
        if self._overlay_on and not self._overlay:
            from picogame.sim.overlay import Overlay

            self._overlay = Overlay(self._game)
        elif self._overlay and not self._overlay_on:
            self._overlay.close()
            self._overlay = None

    def keep_pace(self) -> None:
        time.sleep(self._pace.seconds_ahead())

    def update(self) -> str:
        for event in pygame.event.get():
            self._handle(event)
        if self._loudspeakers:
            self._loudspeakers.feed()
        display = self._game.display
        state = display.bytes_sent, self._overlay_on and self._game.frames, display.repaints
        if state != self._shown:
            self._shown = state
            self._draw()
        return self.wish

    def close(self) -> None:
        pygame.quit()

    def _handle(self, event: pygame.Event) -> None:
        key = event.key if event.type == pygame.KEYDOWN else None
        if event.type == pygame.QUIT or key == pygame.K_ESCAPE:
            self.wish = "quit"
        elif key == pygame.K_F5:
            self.wish = "restart"
        elif key in (pygame.K_TAB, pygame.K_F1):
            self._overlay_on = not self._overlay_on
            self._shown = None
        elif event.type in (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED):
            self._shown = None
        elif event.type in _MOUSE:
            self._touch(event)
        else:
            self._controls.handle(event, self._game.clock.next_pause)

    def _touch(self, event: pygame.Event) -> None:
        """The mouse's left button is a finger."""
        if event.type == pygame.MOUSEMOTION:
            is_down = bool(event.buttons[0])
        elif event.button == pygame.BUTTON_LEFT:
            is_down = event.type == pygame.MOUSEBUTTONDOWN
        else:
            return
        scale, area = self._placement()
        x, y = (event.pos[0] - area.x) // scale, (event.pos[1] - area.y) // scale
        point = (x, y) if is_down and area.collidepoint(event.pos) else None
        self._controls.touch(point, self._game.clock.next_pause)

    def _placement(self) -> tuple[int, pygame.Rect]:
        """The picture's scale, and its place in the window."""
        panel, screen = self._panel, self._screen
        scale = max(min(screen.width // panel.width, screen.height // panel.height), 1)
        area = pygame.Rect(0, 0, panel.width * scale, panel.height * scale)
        area.center = screen.get_rect().center
        return scale, area

    def _draw(self) -> None:
        panel, screen = self._panel, self._screen
        panel.get_buffer().write(self._game.display.picture())
        scale, area = self._placement()
        picture = pygame.transform.scale_by(panel.convert(screen), scale)
        if self._overlay and self._overlay_on:
            self._overlay.draw(picture, scale)
        screen.fill("black")
        screen.blit(picture, area)
        pygame.display.flip()
