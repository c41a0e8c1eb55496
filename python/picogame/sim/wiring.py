"""Wires a bare board as its settings.toml says."""

import re
from collections.abc import Mapping
from dataclasses import replace

from picogame import boards
from picogame.boards.board import BUTTONS, CONTROLLERS, DVI, Buttons, Screen, Sound
from picogame.boards.reader import check_screen

# These describe a user's own glass. The virtual one is already mounted the right way.
OF_THE_GLASS = tuple(
    f"PICOGAME_{name}" for name in ("DISPLAY", "MADCTL", "FLIP", "BGR", "INVERT", "OFFSET")
)

_WIRE = re.compile(r"(\w*)\s*=\s*(?:\w+\.)*(?:GP|GPIO)?(\d+)\b(?::(\w+))?")


def wired(entry: boards.Board, settings: Mapping[str, object]) -> boards.Board:
    """The libraries report what is wrong with the pins; this takes those that it understands."""

    def text(name: str) -> str:
        return str(settings.get(f"PICOGAME_{name}", "")).strip().upper()

    if not entry.screen.pins and entry.screen.controller != DVI and text("DISPLAY"):
        pins = _screen_pins(settings)
        entry = replace(entry, screen=_screen(text("DISPLAY"), text("SIZE"), text("BAUD"), pins))
    if not (entry.buttons.pins or entry.shift_register or entry.touch or entry.usb_host):
        wires = [wire for wire in _WIRE.findall(text("BUTTONS")) if wire[0] in BUTTONS]
        high = [name for name, _, pull in wires if (pull or text("PULL")) == "DOWN"]
        entry = replace(entry, buttons=Buttons({name: int(gpio) for name, gpio, _ in wires}, high))
    speaker = _WIRE.fullmatch("=" + text("AUDIO"))
    if entry.sound.pin is None and speaker:
        entry = replace(entry, sound=Sound(int(speaker[2])))
    return entry


def is_wired_by(screen: Screen, settings: Mapping[str, object]) -> bool:
    controller = str(settings.get("PICOGAME_DISPLAY", "")).strip().lower()
    pins = _screen_pins(settings)
    return controller == screen.controller and pins.get("dc", screen.dc) == screen.dc


def _screen_pins(settings: Mapping[str, object]) -> dict[str, int]:
    wires = _WIRE.findall(str(settings.get("PICOGAME_PINS", "")).upper())
    return {name.lower(): int(gpio) for name, gpio, _ in wires}


def _screen(controller: str, size: str, baud: str, pins: Mapping[str, int]) -> Screen:
    controller = controller.lower()
    model = CONTROLLERS.get(controller, CONTROLLERS["st7789"])
    whole = "{1}x{0}".format(*sorted((model.width, model.height)))
    sides = re.fullmatch(r"(\d+)\s*x\s*(\d+)", size.lower() or whole)
    try:
        if not sides or not re.fullmatch(r"([1-9]\d*)?", baud):
            raise ValueError('PICOGAME_SIZE is like "320x240", and PICOGAME_BAUD a whole number')
        screen = Screen(
            controller,
            int(sides[1]),
            int(sides[2]),
            sck=pins.get("sck"),
            mosi=pins.get("mosi"),
            dc=pins.get("dc"),
            scl=pins.get("scl"),
            sda=pins.get("sda"),
        )
        check_screen(screen)
    except ValueError as error:
        raise ValueError(f"settings.toml: {error}") from None
    usual = 400_000 if screen.sda is not None else 10_000_000 if screen.model.mono else screen.hz
    return replace(screen, hz=int(baud or usual))
