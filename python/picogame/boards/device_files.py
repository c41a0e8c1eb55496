"""Turns a board's file into the modules that describe it on the board itself."""

from collections.abc import Callable, Collection
from pathlib import Path

from picogame.boards.board import DVI, Board
from picogame.boards.reader import TABLE

Facts = dict[str, str | int]

_SHORT_NAMES = {"reset": "RST", "backlight": "BL"}
_MICROPYTHON = Path(__file__).with_name("micropython")
# A name in a game, and the module that supplies it. Every game that found one would pay for it.
_ON_NEED = {"monotonic": "time", "monotonic_ns": "time", "getenv": "os", "supervisor": "supervisor"}


def files(board: Board, interpreter: str, names: Collection[str] = ()) -> dict[str, bytes]:
    """The source files, by their places, that a game needs besides the libraries.

    `interpreter` is "CircuitPython" or "MicroPython". A library of the same place gives way.
    `names` are the modules and attributes that the game's own code names.
    """
    described = facts(board) | ({} if board.name in TABLE else {"RETUNE": 1})
    sources = {"picogame_board": f"FACTS = {described!r}\n"}
    if interpreter.lower() == "micropython":
        modules = {"board", "terminalio", *(_ON_NEED[name] for name in _ON_NEED if name in names)}
        sources |= {name: (_MICROPYTHON / f"{name}.py").read_text("utf-8") for name in modules}
        board_id = board.circuitpython.id if board.circuitpython else Path(board.name).stem
        sources["board"] += f"\n\nboard_id = {board_id!r}\n_PINS = {_pin_names(board)!r}\n"
    return {f"lib/{name}.py": sources[name].encode() for name in sorted(sources)}


def facts(board: Board, pin_name: Callable[[int], str] | None = None) -> Facts:
    """The board as values for the PICOGAME_* settings, which a settings.toml can override."""
    screen, stick, high = board.screen, board.stick, board.buttons.high_when_pressed
    # A SAMD's pins have no numbers in CircuitPython.
    pin_name = pin_name or (board.pin_name if board.chip == "samd51" else "GP{}".format)
    found: Facts = {}
    if screen.controller == DVI or screen.firmware_only:
        found |= {"DISPLAY": screen.controller, "SIZE": f"{screen.width}x{screen.height}"}
    elif screen.pins:
        found |= {
            "DISPLAY": screen.controller,
            "SIZE": f"{screen.width}x{screen.height}",
            "PINS": " ".join(
                f"{_SHORT_NAMES.get(name, name.upper())}=GP{gpio}"
                for name, gpio in screen.pins.items()
            ),
            "BAUD": screen.hz,
            "MADCTL": screen.madctl,
            "INVERT": int(screen.rests_inverted),
        }
        if board.chip == "samd51":
            del found["PINS"]
        if screen.x_offset is not None:
            found["OFFSET"] = f"{screen.x_offset},{screen.y_offset}"
    if board.circuitpython and board.circuitpython.display_hz:
        found["FIRMWARE_BAUD"] = board.circuitpython.display_hz
    if board.buttons.pins:
        found["BUTTONS"] = " ".join(
            f"{name}={pin_name(gpio)}" + ":down" * (name in high)
            for name, gpio in board.buttons.pins.items()
        )
    if stick:
        x, y = "-" * stick.invert_x + pin_name(stick.x), "-" * stick.invert_y + pin_name(stick.y)
        found["STICK"] = f"X={x} Y={y}"
    found |= _recipes(board, pin_name)
    for key, gpio in (("AUDIO", board.sound.pin), ("AUDIO_ENABLE", board.sound.enable)):
        if gpio is not None:
            found[key] = pin_name(gpio)
    return found


def _recipes(board: Board, pin_name: Callable[[int], str]) -> Facts:
    def recipe(pins: dict[str, int], **values: object) -> str:
        named = {key: pin_name(gpio) for key, gpio in pins.items()}
        return " ".join(f"{key}={value}" for key, value in (named | values).items())

    found: Facts = {"USB": 1} if board.usb_host else {}
    if (register := board.shift_register) and register.pins:
        count, low = max(register.bits.values()) + 1, int(register.low_when_pressed)
        found["SHIFTPAD"] = recipe(register.pins, bits=count, msb=0, inv=low, **register.bits)
    if touch := board.touch:
        x, y = f"{touch.left},{touch.right}", f"{touch.top},{touch.bottom}"
        size = f"{board.screen.width}x{board.screen.height}"
        found["TOUCH"] = recipe(touch.pins, x=x, y=y, size=size)
    return found


def _pin_names(board: Board) -> str:
    """As one text, which takes a fraction of a dict's memory."""
    pins = {f"SW_{name}": gpio for name, gpio in board.buttons.pins.items()}
    if board.sound.pin is not None:
        pins["AUDIO"] = board.sound.pin
    return "".join(f" {name}={gpio}" for name, gpio in (pins | board.pins).items())
