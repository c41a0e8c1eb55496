"""Shows over the game what the last frame repainted, and what it would cost on the board."""

import pygame

from picogame.sim.game import Game
from picogame.sim.readout import Readout

_TINT = (255, 0, 200)
_TEXT = (255, 255, 255)


class Overlay(Readout):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._font = pygame.font.Font(None, 20)

    def draw(self, screen: pygame.Surface, scale: int) -> None:
        layer = pygame.Surface(screen.get_size(), pygame.SRCALPHA)
        for area in self.areas():
            scaled = [scale * each for each in area]
            layer.fill((*_TINT, 60), scaled)
            pygame.draw.rect(layer, (*_TINT, 200), scaled, 1)
        text = self._font.render(self.caption(), True, _TEXT, wraplength=layer.width - 8)
        top = layer.height - text.height - 8
        layer.fill((0, 0, 0, 200), (0, top, layer.width, text.height + 8))
        layer.blit(text, (4, top + 4))
        screen.blit(layer)

    def caption(self) -> str:
        now = self.figures()
        limit = f" of {now.ram_limit / 1024:.0f}" if now.ram_limit else ""
        parts = [f"{now.bytes_sent:,} bytes", f"RAM {now.ram_used / 1024:.0f}{limit} KB"]
        if now.fps is not None:
            parts[:0] = (
                f"{self._game.board.name}: {now.fps:.0f} frames a second",
                f"{now.ms:.1f} ms (Python {now.python_ms:.1f}), worst {now.worst_ms:.1f}",
            )
        return "   |   ".join(parts)
