"""Reads a board's file, and names what is wrong with a bad one."""

import dataclasses
import difflib
import re
import sys
from collections.abc import Collection
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, get_args, get_origin

from picogame.boards.board import BUTTONS, MODELS, SHIFT_PINS, Board, Screen

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

TABLE = {path.stem: path for path in sorted(Path(__file__).parent.glob("*.toml"))}

_LARGEST_FILE = 64 * 1024
_KINDS = {int: "a whole number, 0 or more", str: "text in quotes", bool: "true or false"}
_GPIO_COUNTS = {"rp2040": 30, "rp2350": 48, "samd21": 64, "samd51": 64, "esp32": 49, "esp32s3": 49}
_GATHERED = ("pins", "bits")  # fields that take the keys of their table that name a button


class BoardError(ValueError):
    """An unknown board, or a mistake in a board's file."""


def read(path: Path, name: str) -> Board:
    try:
        document = {"title": path.stem, **_document(path)}
        board: Board = _build(Board, document, "", name=name)
        if not board.cpu_hz or not board.screen.hz:
            raise ValueError("cpu_hz and screen.hz must be above 0")
        check_screen(board.screen)
        _check_inputs(board)
        _check_pins(board)
    except OSError as error:
        raise BoardError(f"{path}: {error.strerror}") from None
    except (ValueError, RecursionError) as error:
        raise BoardError(f"{path}: {error}") from None
    return board


def not_among(word: object, choices: Collection[Any]) -> str:
    """The end of a message about a word that is none of the choices."""
    names = {str(choice).lower(): str(choice) for choice in choices}
    close = difflib.get_close_matches(str(word).lower(), names, 1, 0.75)
    return f"did you mean {names[close[0]]}?" if close else f"use {', '.join(names.values())}"


def _document(path: Path) -> dict[str, Any]:
    """The file's tables, laid over those of the board that it is `like`."""
    with path.open("rb") as file:
        data = file.read(_LARGEST_FILE + 1)
    if len(data) > _LARGEST_FILE:
        raise ValueError(f"a board's file has at most {_LARGEST_FILE:,} bytes")
    try:
        document = tomllib.loads(data.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise ValueError("save it as UTF-8 text") from None
    like = document.pop("like", None)
    if like is None:
        return document
    if str(like) not in TABLE:
        raise ValueError(f"like = {like!r} names no board: {not_among(like, TABLE)}")
    base = _document(TABLE[like])
    for key, value in document.items():
        both_tables = isinstance(value, dict) and isinstance(base.get(key), dict)
        base[key] = base[key] | value if both_tables else value
    return base


def _build(kind: Any, table: dict[str, Any], prefix: str, **values: Any) -> Any:
    """An instance of a class in board.py from its table."""
    fields = {each.name: each for each in dataclasses.fields(kind) if each.name not in values}
    gathered = next((name for name in _GATHERED if prefix and name in fields), None)
    if gathered:
        del fields[gathered]
        values[gathered] = {}
    for key, value in table.items():
        if key in fields:
            values[key] = _checked(fields[key].type, value, prefix + key)
        elif gathered and key in BUTTONS:
            values[gathered][key] = _checked(int, value, prefix + key)
        elif key != "source":
            known = [*(BUTTONS if gathered else ()), *fields]
            raise ValueError(f"{prefix}{key} is unknown: {not_among(key, known)}")
    for name, each in fields.items():
        if name not in values and each.default is each.default_factory is dataclasses.MISSING:
            raise ValueError(f"{prefix}{name} is missing")
    return kind(**values)


def _checked(kind: Any, value: Any, key: str) -> Any:
    if isinstance(kind, UnionType):
        (kind,) = set(get_args(kind)) - {NoneType}
    origin = get_origin(kind)
    if origin is Literal:
        if not any(value == each and type(value) is type(each) for each in get_args(kind)):
            raise ValueError(f"{key} cannot be {value!r}: {not_among(value, get_args(kind))}")
    elif origin is list:
        if not isinstance(value, list) or not all(each in BUTTONS for each in value):
            raise ValueError(f'{key} must be a list of buttons, such as ["A", "B"]')
    elif kind in _KINDS:
        if type(value) is not kind or (kind is int and value < 0):
            raise ValueError(f"{key} must be {_KINDS[kind]}, not {value!r}")
    elif not isinstance(value, dict):
        raise ValueError(f"{key} must be a table, which starts with the line [{key}]")
    elif origin is dict:
        return {
            name: _checked(int, value[name], f"{key}.{name}") for name in value if name != "source"
        }
    else:
        return _build(kind, value, key + ".")
    return value


def check_screen(screen: Screen) -> None:
    if screen.controller not in MODELS:
        advice = not_among(screen.controller, MODELS)
        raise ValueError(f"screen.controller cannot be {screen.controller!r}: {advice}")
    model = screen.model
    width, height = screen.width + (screen.x_offset or 0), screen.height + (screen.y_offset or 0)
    short, long = sorted((model.width, model.height))
    if (
        not screen.width
        or not screen.height
        or min(width, height) > short
        or max(width, height) > long
    ):
        raise ValueError(
            f"a screen of {screen.width}x{screen.height}, with its offsets, "
            f"does not fit the {screen.controller}'s {long}x{short}"
        )
    if screen.rotation % 180 and (screen.width - screen.height) * (model.width - model.height) > 0:
        raise ValueError(f"at rotation {screen.rotation}, exchange screen.width and screen.height")
    if (screen.x_offset is None) != (screen.y_offset is None):
        raise ValueError("screen.x_offset and screen.y_offset go together")
    on_i2c = model.mono and screen.pins.keys() & {"scl", "sda"}
    for name in ("scl", "sda") if on_i2c else ("sck", "mosi", "dc"):
        if screen.pins and name not in screen.pins:
            raise ValueError(f"screen.{name} is missing")


def _check_inputs(board: Board) -> None:
    register, touch = board.shift_register, board.touch
    if register:
        for name in ("cs", "miso") if register.cs is not None else SHIFT_PINS:
            if getattr(register, name) is None:
                raise ValueError(f"shift_register.{name} is missing")
        if not register.bits or max(register.bits.values()) > 63:
            raise ValueError("shift_register needs buttons, each with a bit below 64")
    if touch and (touch.left == touch.right or touch.top == touch.bottom):
        raise ValueError("touch needs different readings at opposite edges")


def _check_pins(board: Board) -> None:
    wired = {f"screen.{name}": gpio for name, gpio in board.screen.pins.items()}
    wired |= {f"buttons.{name}": gpio for name, gpio in board.buttons.pins.items()}
    for table in ("sound", "shift_register", "touch"):
        if part := getattr(board, table):
            wired |= {f"{table}.{name}": gpio for name, gpio in part.pins.items()}
    if board.stick:
        wired |= {"stick.x": board.stick.x, "stick.y": board.stick.y}
    users: dict[int, str] = {}
    for key, gpio in wired.items():
        if users.setdefault(gpio, key) != key:
            raise ValueError(f"{users[gpio]} and {key} are both on pin {gpio}")
    for name, gpio in board.pins.items():
        if not re.fullmatch(r"[A-Z][A-Z0-9_]*", name) or name == "DISPLAY":
            raise ValueError(f"pins.{name} needs a name in capitals, such as LED")
        wired[f"pins.{name}"] = gpio
    count = _GPIO_COUNTS.get(board.chip, 256)
    for key, gpio in wired.items():
        if gpio >= count:
            raise ValueError(f"{key} is {gpio}, but the {board.chip}'s pins end at {count - 1}")
