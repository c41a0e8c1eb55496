"""USB pads and keyboards, against devices that say exactly what a test gives them."""

import sys
from types import SimpleNamespace

import pytest

UP, DOWN, LEFT, RIGHT, A, B, X, Y, L1, L2, R1, R2, START, SELECT = (1 << bit for bit in range(14))
LEFT_A_SELECT, ONLY_B = (0, 127, 0, 0, 0, 0x2F, 0x10, 0), (127, 127, 0, 0, 0, 0x4F, 0, 0)
AT_REST = 127, 127, 0, 0, 0, 0x0F, 0, 0
MOUSE, KEYBOARD, OTHER = (3, 1, 2), (3, 1, 1), (3, 0, 0)


class UsbError(OSError):
    pass


class UsbTimeout(UsbError):
    pass


class Plug:
    bus = 0

    def __init__(self, usb, *reports, ids=(0x081F, 0xE401), interfaces=(OTHER,), port=None):
        self.idVendor, self.idProduct = ids
        self.port_numbers = (port or len(usb.plugged) + 1,)
        self.plugged, self.reports, self.interfaces = usb.plugged, list(reports), interfaces
        self.detached, self.requests, self.reads, self.configured = [], [], [], 0
        self.on_request = None
        usb.plugged.append(self)

    def is_kernel_driver_active(self, interface):
        return self.interfaces[interface] == KEYBOARD

    def detach_kernel_driver(self, interface):
        self.detached.append(interface)

    def set_configuration(self):
        self.configured += 1

    def read(self, endpoint, report, timeout):
        self.reads.append((endpoint, len(report), timeout))
        if self not in self.plugged:
            raise UsbError
        answer = self.reports.pop(0) if self.reports else UsbTimeout
        if isinstance(answer, type):
            raise answer
        report[: len(answer)] = bytes(answer)
        return len(answer)

    def ctrl_transfer(self, kind, request, value, index, data, timeout):
        answer = self.on_request
        if (kind, request, value) == (0x80, 6, 0x0200):
            body = []
            for number, interface in enumerate(self.interfaces):
                body += 9, 4, number, 0, 2, *interface, 0, 9, 0x21, *bytes(7)
                body += 7, 5, 1 + number, 3, 8, 0, 10, 7, 5, 0x81 + number, 3, 8, 0, 10
            answer = (9, 2, 9 + len(body), 0, 1, 1, 0, 0x80, 50, *body)[: len(data)]
        else:
            self.requests.append((kind, request, value, index))
        if data is not None and answer is None:
            raise UsbError
        if data is not None:
            data[:] = bytes(answer)
        return len(answer or ())


def keyboard(usb, *presses, interfaces=(KEYBOARD,)):
    reports = [(0, 0, *codes, *bytes(6 - len(codes))) for codes in presses]
    return Plug(usb, *reports, ids=(1, 2), interfaces=interfaces)


@pytest.fixture
def usb(rig, monkeypatch):
    core = SimpleNamespace(plugged=[], USBTimeoutError=UsbTimeout, USBError=UsbError)
    core.find = lambda **_: iter(core.plugged)
    monkeypatch.setitem(sys.modules, "usb", SimpleNamespace(core=core))
    monkeypatch.setitem(sys.modules, "usb.core", core)
    return core


@pytest.fixture
def settings(rig):
    return lambda **new: rig.device.settings.update({f"PICOGAME_{k}": v for k, v in new.items()})


def reads(source, count):
    return [source.read() for _ in range(count)]


def test_firmware_without_usb_has_no_pads(rig):
    assert rig.input.find_pads() == [] and not rig.input.Buttons(usb=True).has(START)
    for absent in (rig.usbpad.UsbPad, rig.usbkbd.UsbKbd):
        with pytest.raises(ValueError, match="no USB"):
            absent()


def test_a_board_without_a_host_port_loads_nothing(rig, usb):
    def devices(**_):
        raise RuntimeError("No usb host port initialized")
        yield

    usb.find = devices
    assert rig.input.Buttons(usb=True).poll() == 0 and "picogame_usb" not in sys.modules
    assert rig.input.find_pads() == []


def test_the_default_pad(rig, usb):
    bits = [(5, 0x10), (5, 0x20), (5, 0x40), (5, 0x80), (6, 1), (6, 2), (6, 0x10), (6, 0x20)]
    ends = [(0, 63), (0, 64), (0, 192), (0, 193), (1, 63), (1, 193)]
    reports = [(*AT_REST[:at], value, *AT_REST[at + 1 :]) for at, value in bits + ends]
    plug = Plug(usb, *reports)
    pad = rig.usbpad.UsbPad()
    assert reads(pad, 14) == [X, A, B, Y, L1, R1, SELECT, START, LEFT, 0, 0, RIGHT, UP, DOWN]
    assert pad.mapped == rig.usbpad.MAPPED == 16383 - L2 - R2
    assert (plug.configured, plug.reads[0]) == (1, (0x81, 8, 3))


def test_a_pad_of_ones_own(rig, usb):
    plug = Plug(usb, (3, 255, 0), (0,), ids=(7, 8))
    for ids in ({}, {"vid": 7, "pid": 9}):
        with pytest.raises(ValueError, match="no USB pad has the ids"):
            rig.usbpad.UsbPad(**ids)
    pad = rig.usbpad.UsbPad(None, 7, 8, 0x82, 3, [(0, 6, L2)], [(1, UP, DOWN)], 9)
    assert reads(pad, 2) == [L2 | DOWN, 0] and pad.mapped == L2 | UP | DOWN
    assert plug.reads[0] == (0x82, 3, 9)
    assert rig.usbpad.UsbPad(plug, axes=()).mapped & 15 == 0


def test_the_pads_settings(rig, usb, settings, capsys):
    settings(USBPAD_ID="0079:0x0011", USBPAD="A=5:0x40, FIRE=1:1 B=5 L2=9:4", USBPAD_TIMEOUT="0")
    plug = Plug(usb, ONLY_B, LEFT_A_SELECT, (*AT_REST, 0, 4), ids=(0x79, 0x11))
    assert reads(rig.usbpad.UsbPad(), 3) == [A | B, LEFT | SELECT, L2] and plug.reads[0][2] == 1
    said = capsys.readouterr().out
    assert "PICOGAME_USBPAD: skipping 'FIRE=1:1'" in said and "'B=5'" in said


@pytest.mark.parametrize("key", ["USBPAD_ID", "USBPAD_TIMEOUT", "USBKBD_TIMEOUT", "USBKBD_EP"])
def test_a_setting_that_is_no_number_is_told(rig, usb, settings, capsys, key):
    settings(**{key: "soon"})
    Plug(usb, ONLY_B)
    keyboard(usb, [0x28])
    assert rig.input.Buttons(usb=True).poll() == B | START
    assert f"PICOGAME_{key}: 'soon' is not like" in capsys.readouterr().out


@pytest.mark.parametrize("kind", ["pad", "keyboard"])
def test_timeouts_keep_errors_release_and_thirty_reconnect(rig, usb, kind):
    plug = Plug(usb, ONLY_B) if kind == "pad" else keyboard(usb, [0x1B])
    source = rig.usbpad.UsbPad() if kind == "pad" else rig.usbkbd.UsbKbd()
    plug.reports += [UsbTimeout, *[UsbError] * 29, UsbTimeout, *[UsbError] * 30]
    assert reads(source, 61) == [B, B, *[0] * 59] and plug.configured == 1
    assert source.read() == 0 and plug.configured == 2


def test_a_quiet_pad_with_a_button_held_is_asked(rig, usb):
    plug = Plug(usb, ONLY_B)
    pad = rig.usbpad.UsbPad()
    assert reads(pad, 8) == [B] * 8 and not plug.requests
    assert pad.read() == B and plug.requests == [(0xA1, 1, 0x0100, 0)]  # which it refuses
    plug.on_request = AT_REST
    assert reads(pad, 30) == [B] * 7 + [0] * 23 and len(plug.requests) == 2


def test_a_pad_that_drops_off_comes_back_to_its_own_player(rig, usb):
    Plug(usb, ONLY_B)
    second = Plug(usb, ONLY_B)
    assert rig.input.find_pads(vid=1) == []
    players = [rig.input.Buttons(sources=[pad]) for pad in rig.input.find_pads()]

    def after_a_second():
        return [[player.poll() for player in players] for _ in range(31)][-1]

    assert after_a_second() == [B, B]
    usb.plugged.remove(second)
    assert after_a_second() == [B, 0]
    Plug(usb, LEFT_A_SELECT, port=3)
    assert after_a_second() == [B, LEFT | A | SELECT]


def test_devices_may_be_plugged_in_after_the_start(rig, usb, capsys):
    Plug(usb, ids=(0x045E, 0x028E))
    buttons = rig.input.Buttons(profile=(), usb=True)
    assert buttons.poll() == 0 and not buttons.has()
    assert "045e:028e, see PICOGAME_USBPAD_ID" in capsys.readouterr().out
    Plug(usb, ONLY_B)
    keyboard(usb, [0x28])
    assert [buttons.poll() for _ in range(30)][-1] == B | START and buttons.has(B)


@pytest.mark.parametrize(
    "option, name, setting, state",
    [
        (None, "cpython", {}, 0),
        (None, "circuitpython", {}, B | START),
        (False, "circuitpython", {}, 0),
        (True, "cpython", {"USB": "1", "KBD": "yes"}, B | START),
        (True, "cpython", {"KBD": "0"}, B),
        *((True, "cpython", {"USB": off}, 0) for off in ("0", "", "False", "no")),
    ],
)
def test_when_usb_is_tried(rig, usb, settings, monkeypatch, option, name, setting, state):
    settings(**setting)
    Plug(usb, ONLY_B)
    keyboard(usb, [0x28])
    monkeypatch.setattr(sys.implementation, "name", name)
    rig.device.hold("X")
    assert rig.input.Buttons(usb=option).poll() == state | X


def test_the_default_keys(rig, usb):
    keys = {0x52: UP, 0x51: DOWN, 0x50: LEFT, 0x4F: RIGHT, 0x2C: A, 0x28: START, 0x29: SELECT}
    letters = zip("WSADZXCVQEP", (UP, DOWN, LEFT, RIGHT, A, B, X, Y, L1, R1, 0), strict=True)
    keys |= {4 + ord(letter) - ord("A"): mask for letter, mask in letters}
    keyboard(usb, *([code] for code in keys), [0x52, 0x1D], [1] * 6, [])
    source = rig.usbkbd.UsbKbd()
    assert reads(source, len(keys) + 3) == [*keys.values(), UP | A, UP | A, 0]
    assert source.mapped == 16383 - L2 - R2


def test_the_first_boot_keyboard_is_taken_from_the_console(rig, usb):
    Plug(usb)
    with pytest.raises(ValueError, match="no USB keyboard"):
        rig.usbkbd.UsbKbd()
    plug = keyboard(usb, interfaces=(MOUSE, KEYBOARD, KEYBOARD))
    rig.usbkbd.UsbKbd().read()
    assert (plug.detached, plug.requests, plug.reads) == ([1], [(0x21, 11, 0, 1)], [(0x82, 8, 3)])


def test_a_keyboard_of_ones_own(rig, usb):
    plug = Plug(usb, (2, 0, 9, 0, 0, 0, 0, 0), interfaces=(OTHER, OTHER))
    source = rig.usbkbd.UsbKbd(plug, 1, 0x84, [(9, A), (9, L2), (0xE1, B)], 7)
    assert source.read() == source.mapped == A | L2 | B and plug.reads == [(0x84, 8, 7)]


@pytest.mark.parametrize("first", [KEYBOARD, MOUSE])
def test_the_keyboards_settings(rig, usb, settings, first):
    settings(USBKBD="A=0x1B START=9 START=10", USBKBD_EP="2:0x83", USBKBD_TIMEOUT="5")
    presses = [0x1B], [0x1D], [0x2C], [0x28], [9], [10], [0x06]
    plug = keyboard(usb, *presses, interfaces=(first, MOUSE, OTHER))
    source = rig.usbkbd.UsbKbd()
    assert reads(source, 7) == [A, 0, 0, 0, START, START, X] and not source.mapped & B
    assert (plug.requests, plug.reads[0]) == ([(0x21, 11, 0, 2)], (0x83, 8, 5))
