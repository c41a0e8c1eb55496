import sys
from dataclasses import replace
from types import SimpleNamespace

import pytest
from picogame.sim import BOARDS, CIRCUITPYTHON

ORDER = (
    "UP",
    "DOWN",
    "LEFT",
    "RIGHT",
    "A",
    "B",
    "X",
    "Y",
    "L1",
    "L2",
    "R1",
    "R2",
    "START",
    "SELECT",
)
UP, DOWN, LEFT, RIGHT, A, B, X, Y = (1 << bit for bit in range(8))
SELECT = 8192

both_readers = pytest.mark.parametrize("keypad", [True, False])


def test_masks(rig):
    masks = {name: 1 << bit for bit, name in enumerate(ORDER)}
    assert masks == rig.input.NAMES
    for holder in (rig.input, rig.input.Buttons):
        assert {name: getattr(holder, name) for name in ORDER} == masks
        assert holder.ALL == 16383


def test_a_subclass_may_swap_two_buttons(rig):
    class Swapped(rig.input.Buttons):
        A, B = B, A

    buttons = Swapped()
    assert rig.tap(buttons, "B", lambda b: b.just_pressed(b.A))


@both_readers
def test_every_picopad_button(rig, keypad):
    buttons = rig.input.Buttons(prefer_keypad=keypad)
    assert [rig.tap(buttons, name, lambda b: b.state) for name in ORDER[:8]] == [
        1 << bit for bit in range(8)
    ]
    assert buttons.has(Y | SELECT) is True and buttons.has(SELECT) is False and buttons.has()


@both_readers
def test_edges_change_only_at_a_poll(rig, keypad):
    buttons = rig.input.Buttons(prefer_keypad=keypad)

    def seen():
        answers = buttons.is_pressed(A), buttons.just_pressed(A | B), buttons.just_released()
        assert {type(answer) for answer in answers} == {bool}
        return answers

    rig.device.hold("A")
    assert seen() == (False, False, False)
    assert buttons.poll() == A
    assert seen() == seen() == (True, True, False)
    buttons.poll()
    assert seen() == (True, False, False)
    rig.device.release("A")
    buttons.poll()
    assert seen() == (False, False, True) and (buttons.state, buttons.prev) == (0, A)


def test_taps_between_polls_count_even_in_a_row(rig):
    buttons = rig.input.Buttons()
    presses = 0
    for tapped in (True, True, False, False):
        if tapped:
            rig.device.press("B", seconds=0.03)
        buttons.poll()
        presses += buttons.just_pressed(B)
    assert presses == 2 and buttons.state == 0


def test_a_poll_replaces_what_a_program_wrote(rig):
    buttons = rig.input.Buttons()
    buttons.poll()
    buttons.state = A
    assert buttons.just_pressed(A)
    assert buttons.poll() == 0 and buttons.just_released(A)
    assert buttons.poll() == 0 and not buttons.just_released(A)


def test_no_button_sticks_when_the_queue_overflows(rig):
    buttons = rig.input.Buttons()
    rig.device.hold("A", "UP")
    buttons.poll()
    for _ in range(40):
        rig.device.press("B")
    rig.device.release("A")
    assert [buttons.poll() for _ in range(4)][-1] == UP


@both_readers
def test_repeat(rig, keypad):
    buttons = rig.input.Buttons(prefer_keypad=keypad)
    rig.device.hold("X")
    buttons.poll()
    rig.device.hold("DOWN")
    usual, quick = [], []
    for n in range(1, 28):
        buttons.poll()
        usual += [n] * buttons.repeat(DOWN)
        quick += [n] * buttons.repeat(DOWN, 5, 10)
        assert not buttons.repeat(UP)
    assert (usual, quick) == ([1, 19, 23, 27], [1, 15, 25])


@both_readers
def test_clear(rig, keypad):
    buttons = rig.input.Buttons(prefer_keypad=keypad)
    rig.device.hold("A")
    buttons.poll()
    rig.device.press("X")
    buttons.clear()
    assert (buttons.state, buttons.prev) == (0, 0)
    rig.device.hold("B")
    assert buttons.poll() == A | B
    assert not buttons.just_pressed(A) and not buttons.repeat(A)
    assert buttons.just_pressed(B) and buttons.repeat(B)


def test_a_button_let_go_after_clear_is_fresh_the_next_time(rig):
    buttons = rig.input.Buttons(prefer_keypad=False)
    rig.device.hold("A")
    buttons.clear()
    rig.device.release("A")
    assert buttons.poll() == 0 and rig.tap(buttons, "A", lambda b: b.just_pressed(A))
    assert [(buttons.prev, buttons.poll()) for _ in range(3)] == [(A, 0), (0, 0), (0, 0)]


def test_profile_precedence(boot):
    rig = boot(settings={"PICOGAME_BUTTONS": "UP=GP7, select=GPIO6"})
    rig.device.hold("A", "B", "RIGHT")
    assert rig.input.Buttons().poll() == UP | SELECT
    assert rig.input.Buttons(((rig.module("board").SW_A, Y), ("NOWHERE", X))).poll() == Y
    rig = boot()
    rig.device.hold("A")
    rig.input.PROFILES["pajenicko_picopad"] = (("SW_A", LEFT),)
    assert rig.input.Buttons().poll() == LEFT
    del rig.module("board").board_id
    assert rig.input.Buttons().poll() == A


@pytest.mark.parametrize(
    "text",
    [
        "UP = SW_UP, A = SW_A",
        "up=sw_up;a=sw_a;",
        "UP=board.SW_UP\tA=board.GP7",
        "UP=4 A=microcontroller.pin.GPIO7:up",
    ],
)
def test_the_buttons_setting_as_people_write_it(boot, text):
    rig = boot(settings={"PICOGAME_BUTTONS": text})
    rig.device.hold("A", "UP", "B")
    assert rig.input.Buttons().poll() == UP | A


def test_gp_and_gpio_are_one_pin_whatever_the_board_says(boot):
    rig = boot("gamebuino")
    assert not hasattr(rig.module("board"), "GP2")
    assert rig.settings.pin("GP2") == rig.settings.pin("GPIO2") == rig.module("board").A0


@pytest.mark.parametrize(
    "name, text, message",
    [
        ("BUTTONS", "A=GP7 FIRE=GP2", "FIRE=GP2.* UP DOWN"),
        ("BUTTONS", "A=GP77", "no pin 'GP77'"),
        ("BUTTONS", "A=SW_Q", "no pin 'SW_Q'"),
        ("BUTTONS", "A:GP7", "NAME=PIN"),
        ("BUTTONS", "A= B=GP6", "NAME=PIN"),
        ("BUTTONS", "A=GP7:high", "up or down"),
        ("PULL", "dwon", "down"),
        ("STICK", "X=A0", "X and Y"),
    ],
)
def test_a_mistake_in_the_wiring_is_named(boot, name, text, message):
    with pytest.raises(ValueError, match=message) as caught:
        boot(settings={"PICOGAME_" + name: text}).input.Buttons()
    assert "PICOGAME_" + name in str(caught.value)


def test_other_boards_profiles(rig):
    assert dict(rig.input.UGAME).items() >= {"BUTTON_O": A, "BUTTON_X": B, "BUTTON_Z": X}.items()
    assert dict(rig.input.THUMBY_COLOR)["BUTTON_MENU"] == rig.input.START
    assert rig.input.PROFILES["pimoroni_picosystem"] is rig.input.PICOPAD


def test_pull_down_means_active_high(boot):
    rig = boot(settings={"PICOGAME_PULL": "down"})
    assert rig.input.Buttons((("SW_A", A),)).poll() == A  # the PicoPad's buttons rest high
    assert rig.input.Buttons((("SW_B", B),), rig.module("digitalio").Pull.UP).poll() == 0


def test_deinit_frees_the_pins(rig):
    first = rig.input.Buttons()
    first.deinit()
    rig.input.Buttons()
    assert not rig.device.notes and not first.has()


def test_sources_replace_the_boards_buttons(rig):
    rig.device.hold("A")
    sources = [SimpleNamespace(read=lambda m=mask: m, mapped=mask) for mask in (UP, X)]
    buttons = rig.input.Buttons(sources=sources)
    assert buttons.poll() == UP | X and not buttons.has(A)


def test_matrix(rig, monkeypatch):
    monkeypatch.setattr(rig.module("keypad").KeyMatrix, "_is_down", lambda _, key: key in (1, 5))
    matrix = {"rows": ["GP0", "GP1"], "cols": ["GP10", "GP11", "GP12"]}
    assert rig.input.Buttons(matrix={**matrix, "map": {1: A, (1, 2): B, 0: X}}).poll() == A | B


def test_a_matrix_takes_names_and_the_diodes_direction(rig, monkeypatch):
    keypad, given = rig.module("keypad"), {}
    real = keypad.KeyMatrix
    monkeypatch.setattr(real, "_is_down", lambda _, key: key == 1)
    monkeypatch.setattr(keypad, "KeyMatrix", lambda *a, **k: given.update(k) or real(*a, **k))
    matrix = {"rows": ["GP0"], "cols": ["GP10", "GP11"], "map": {1: "start", 0: "A"}}
    buttons = rig.input.Buttons(matrix=matrix)
    assert buttons.poll() == rig.input.START and buttons.has(X) and given["columns_to_anodes"]
    rig.input.Buttons(matrix={**matrix, "cols_to_anodes": False})
    assert given["columns_to_anodes"] is False
    for wrong, message in (({2: A}, "no key 2"), ({(0, -1): A}, "no key"), ({0: "GO"}, "'GO'")):
        with pytest.raises(ValueError, match=message):
            rig.input.Buttons(matrix={**matrix, "map": wrong})


MATRIX = {"ROWS": "GP0 GP1", "COLS": "GP10,GP11, GP12", "MAP": "UP=1,2 A=1"}


def matrix_settings(**changes):
    return {f"PICOGAME_MATRIX_{key}": value for key, value in (MATRIX | changes).items()}


@pytest.mark.parametrize("profile", [None, (("SW_B", B),)])
def test_the_matrix_settings_override_any_profile(boot, profile):
    rig = boot(settings=matrix_settings() | {"PICOGAME_BUTTONS": "B=SW_B"})
    buttons = rig.input.Buttons(profile)
    rig.device.hold("UP", "A", "B")
    assert buttons.poll() == UP | A and not buttons.has(B)


@pytest.mark.parametrize("anodes, to_anodes", [("", True), ("cols", True), ("Rows", False)])
def test_the_matrix_settings(boot, anodes, to_anodes):
    assert boot(settings=matrix_settings(ANODES=anodes)).matrix.from_settings() == {
        "rows": ["GP0", "GP1"],
        "cols": ["GP10", "GP11", "GP12"],
        "map": {5: UP, 1: A},
        "cols_to_anodes": to_anodes,
    }


@pytest.mark.parametrize(
    "change, message",
    [
        ({"ROWS": ""}, "PICOGAME_MATRIX_ROWS is not set"),
        ({"COLS": "GP10 GP77"}, "no pin 'GP77'"),
        ({"ANODES": "both"}, '"cols" or "rows"'),
        ({"MAP": "A=1 UP=2,0"}, "skipping 'UP=2,0'"),
        ({"MAP": "FIRE=1"}, "names no key"),
    ],
)
def test_a_mistake_in_the_matrix_is_told(boot, capsys, change, message):
    rig = boot(settings=matrix_settings(**change))
    buttons = rig.input.Buttons()
    rig.device.hold("A")
    assert buttons.poll() == A and message in capsys.readouterr().out


def test_attach_and_detach(rig):
    buttons, source = rig.input.Buttons(), SimpleNamespace(read=lambda: SELECT, mapped=SELECT)
    assert buttons.attach(source) is buttons.attach(source) is source
    rig.device.hold("A")
    assert buttons.poll() == A | SELECT and buttons.has(SELECT)
    for _ in range(2):
        buttons.detach(source)
    assert buttons.poll() == A and buttons.just_released(SELECT) and not buttons.has(SELECT)


def test_a_board_without_buttons_says_so(boot, capsys):
    rig = boot(replace(BOARDS["picopad"], facts={}, switches={}, pins={}))
    assert rig.input.Buttons().poll() == 0
    assert "--board" in (said := capsys.readouterr().out) and "PICOGAME_BUTTONS" in said
    rig.input.Buttons((("NOWHERE", A),))
    assert "profile's pins" in capsys.readouterr().out
    rig.input.Buttons(profile=())
    rig.input.Buttons(sources=[])
    assert capsys.readouterr().out == ""


def test_a_board_with_plain_buttons_loads_no_other_source(rig, capsys):
    rig.input.Buttons()
    loaded = {name[9:] for name in sys.modules if name.startswith("picogame_")}
    assert loaded == {"input", "keys", "settings"} and capsys.readouterr().out == ""


def test_no_source_imports_picogame_input(rig):
    for name in ("usbpad", "usbkbd", "i2cpad", "shiftpad", "tiltpad", "touch", "matrix", "sources"):
        getattr(rig, name)
    assert "picogame_input" not in sys.modules
    assert rig.recipe.NAMES == rig.input.NAMES


def test_micropython_pins_and_stick(boot):
    rig = boot("oled", without=CIRCUITPYTHON)
    profile = ((32, A, "down"), (rig.module("machine").Pin(34), SELECT))
    buttons = rig.input.Buttons(profile, sources=[rig.stick.Stick(39, 36, invert_x=True)])
    assert buttons.poll() == 0
    for name in ("A", "SELECT", "LEFT", "RIGHT", "UP", "DOWN"):
        assert rig.tap(buttons, name, lambda b: b.state) == rig.input.NAMES[name]


def test_circuitpython_stick(boot):
    rig = boot("oled", without=("machine",))
    rig.device.hold("LEFT", "DOWN")
    assert rig.stick.Stick("GPIO39", "GPIO36").read() == RIGHT | DOWN
    with pytest.raises(ValueError, match="A9"):
        rig.stick.Stick("A9", "GPIO36")


@pytest.mark.parametrize("level, mask", [(1199, 5), (1200, 0), (3000, 0), (3001, 10)])
def test_stick_thresholds(rig, level, mask):
    axis = SimpleNamespace(read_u16=lambda: level << 4)
    assert rig.stick.Stick(axis, axis).read() == mask


def test_timer(rig):
    timer = rig.input.Timer(2)
    assert (timer.frames, timer.t, timer.is_active) == (2, 0, False)
    assert [timer.feed(on) for on in (1, 0, 0, 0)] == [True, True, False, False] and timer.t == 0
    assert timer.feed(condition=True)
    timer.charge()
    assert timer.is_active and timer.consume() and not timer.consume()
