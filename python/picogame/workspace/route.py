"""Decides which engine a game will run on, and on which board."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from picogame import boards
from picogame.boards import Board
from picogame.loadable import HEAP_FROM_FLASH, Image
from picogame.workspace.bundle import Bundle
from picogame.workspace.errors import ProjectError
from picogame.workspace.manifest import VERSION, Manifest
from picogame.workspace.target import Engine, Firmware

AUTO = "auto"


@dataclass(frozen=True)
class Route:
    firmware: Firmware
    engine: Engine | None  # None: a mere folder, or firmware that offers no engine
    board: Board | None
    is_chosen: bool  # by the user, now or earlier

    def describe(self, images: Sequence[Image]) -> str:
        """`images` are the loadable engine's: the one that is tried first, and its spare."""
        on = f" on {self.board.title or self.board.name}" if self.board else ""
        chosen = ", as --engine chose" * self.is_chosen
        match self.engine:
            case Engine.LOADABLE:
                return f"{self.firmware}{on}: the loadable engine{chosen}. {_cost(images[-1])}"
            case Engine.BUILT_IN:
                return f"{self.firmware}{on}: the built-in engine{chosen}, so the game goes alone."
            case Engine.ORIGINAL:
                return f"{self.firmware}{on}: the original engine{chosen}, so the game is adapted."
        why = f"{self.firmware}{on}" if self.firmware.version else "No boot_out.txt"
        return f"{why}: the game goes alone, with no engine."

    @property
    def is_folder(self) -> bool:
        return not self.firmware.version and not self.engine

    def check(self, bundle: Bundle) -> None:
        """Refuse a board on which the game cannot draw."""
        uses_engine = any(name.startswith("picogame") for name in bundle.imported)
        if uses_engine and not self.engine and not self.is_folder:
            raise ProjectError(
                f"{self.firmware} cannot load the engine on this board: {self._advice()}. "
                "If you built it with picogame in it, add --engine built-in"
            )
        if self.firmware.interpreter == "MicroPython" and not self.board and _needs_pins(bundle):
            names = (b.name for b in map(boards.find, boards.NAMES) if b.micropython)
            raise ProjectError(
                f"{self.firmware} cannot tell which board this is: "
                f"add --board with one of {', '.join(names)}, or with a file of your own"
            )

    def _advice(self) -> str:
        board, chip = self.board, self.board.chip if self.board else self.firmware.chip
        if chip and not chip.startswith("rp2"):
            return f"no stock firmware for the {chip} can, so build your own (docs/firmware.md)"
        micropython, circuitpython = (
            "https://micropython.org/download/",
            "https://circuitpython.org/",
        )
        if board and board.micropython:
            micropython = board.micropython.download
        if board and board.circuitpython:
            circuitpython = board.circuitpython.download
        return (
            f"install MicroPython 1.24 or later for ARM ({micropython}), "
            f"or CircuitPython 10.4 or later ({circuitpython})"
        )


def remember(old: Manifest, firmware: Firmware, engine: str | None, board: str | None) -> Manifest:
    """The manifest with the user's choices, of which "auto" takes one back."""
    if old.version == 1 and firmware.version and not firmware.engine:
        engine = engine or Engine.BUILT_IN.value  # its games had no other way to run
    if board and board != AUTO:
        board = boards.find(board).name
    return replace(
        old,
        version=VERSION,
        engine=None if engine == AUTO else engine or old.engine,
        board=None if board == AUTO else board or old.board,
    )


def choose_route(firmware: Firmware, choices: Manifest) -> Route:
    chosen = next((engine for engine in Engine if engine.value == choices.engine), None)
    if chosen is Engine.ORIGINAL and firmware.interpreter == "MicroPython":
        raise ProjectError("the original engine is not in MicroPython: choose another --engine")
    try:
        board = boards.find(choices.board) if choices.board else _told_by(firmware)
    except boards.BoardError as error:
        raise ProjectError(f"give --board anew, as the remembered one fails: {error}") from error
    return Route(firmware, chosen or firmware.engine, board, chosen is not None)


def _cost(in_ram: Image) -> str:
    flash, ram = (f"{size / 1000:.0f} KB" for size in (HEAP_FROM_FLASH, in_ram.heap_from_ram))
    if in_ram.interpreter == "CircuitPython":
        return f"It takes {flash} of heap, or {ram} if the board says that it must run from RAM."
    which = "It" if in_ram.parts is None else f"This game needs only its {in_ram.size} image, which"
    return f"{which} runs from RAM, and takes {ram} of heap."


def _told_by(firmware: Firmware) -> Board | None:
    """Stock MicroPython calls every handheld a Pico, but a maker's own build names its board."""
    if firmware.board_id:
        return boards.with_id(firmware.board_id)
    maker = firmware.machine.partition(" with ")[0].casefold()
    table = map(boards.find, boards.NAMES)
    return next((board for board in table if board.title.casefold() == maker), None)


def _needs_pins(bundle: Bundle) -> bool:
    """A game that opens a Panel by itself knows its wiring."""
    drives_hardware = bundle.imported & {"picogame_game", "picogame_input", "picogame_scene"}
    knows_wiring = "Panel" in bundle.references.words
    return bool(bundle.needs & {"board", "terminalio"} or (drives_hardware and not knows_wiring))
