"""The menus of picogame_ui, and picogame_options."""

import picogame as pg
import pytest

FG, BG, CANCEL = 0xFFFF, pg.rgb565(0, 0, 128), -2


@pytest.fixture
def press(rig):
    """Presses buttons one after another; gives what the widget's tick() made of the last."""
    rig.start().refresh()
    buttons = rig.input.Buttons()
    return lambda widget, *names: [rig.tap(buttons, name, widget.tick) for name in names][-1]


def box_shows(rig, *lines):
    rig.stage.refresh()
    return all(rig.shows(line + " ", 8, 7 + 12 * i, FG, BG) for i, line in enumerate(lines))


def test_menu(rig, press):
    menu = rig.ui.Menu(pg, pg.FONT, 0, 0, ["Play", "Options", 3], FG, BG, title="Game")

    def draw(force=False):
        return rig.sent_by(lambda: menu.draw(rig.display, rig.buffer, force))

    assert draw() and not draw() and draw(force=True)
    assert [rig.device.pixel(*at) for at in ((92, 57), (93, 57), (92, 58))] == [BG, 0, 0]
    assert press(menu, "UP") is None and menu.sel == 2 and draw()
    for i, line in enumerate(("Game", "  Play", "  Options", "> 3")):
        assert rig.shows(line, 6, 6 + 12 * i, FG, BG)
    assert press(menu, "DOWN", "DOWN", "A") == 1 and press(menu, "B") == CANCEL


@pytest.mark.parametrize("paged, tops", [(True, [0, 2, 2, 4, 0]), (False, [0, 1, 2, 3, 0])])
def test_menu_window(rig, press, paged, tops):
    menu = rig.ui.Menu(pg, pg.FONT, 0, 0, "abcde", FG, BG, rows=2, paged=paged)
    assert [press(menu, "DOWN") or menu.top for _ in range(5)] == tops


def test_menus_ask_only_the_methods_of_their_buttons(rig):
    class Remote:
        UP, DOWN, LEFT, RIGHT, A, B = 1, 2, 4, 8, 16, 32

        def repeat(self, button, delay=15, interval=4):
            return button == self.DOWN

        def just_pressed(self, mask):
            return mask == self.A

    assert rig.ui.Menu(pg, pg.FONT, 0, 0, ["a", "b"], FG, BG).tick(Remote()) == 1
    assert rig.ui.GridCursor(2, 2).tick(Remote()) == (0, 1)


def test_an_empty_menu_gives_none(rig, press):
    menu = rig.ui.Menu(pg, pg.FONT, 0, 0, [], FG, BG)
    menu.draw(rig.display, rig.buffer)
    assert [press(menu, name) for name in ("A", "B", "DOWN")] == [None] * 3
    assert rig.filled(0, 0, 60, 10, BG)


def test_scene_menu(rig, press):
    menu = rig.ui.SceneMenu(rig.stage, pg, pg.FONT, 0, 0, ["a", "b", "c"], FG, BG, "T", 2)
    assert isinstance(menu.panel, rig.ui.SceneBox)
    assert not menu.active and press(menu, "A") is None
    menu.show(1)
    assert menu.active and box_shows(rig, "T", "  a", "> b")
    assert press(menu, "DOWN", "A") == 2 and box_shows(rig, "T", "> c", "   ")
    menu.hide()
    rig.stage.refresh()
    assert press(menu, "B") is None and rig.filled(0, 0, 60, 46, 0)
    menu.destroy()
    with pytest.raises(ValueError):
        menu.destroy()


def test_grid_cursor(rig, press):
    cursor = rig.ui.GridCursor(3, 2, 1)
    assert press(cursor, "RIGHT", "RIGHT", "UP", "DOWN", "A") == (2, 1) and cursor.index == 5
    assert press(cursor, "B") == CANCEL and press(cursor, "LEFT") is None
    assert press(rig.ui.GridCursor(3, 2, wrap=True), "LEFT", "UP", "A") == (2, 1)


def options(rig, rows, **more):
    return rig.options.OptionsMenu(rig.stage, pg, pg.FONT, 0, 0, 160, rows, FG, BG, **more)


def test_options(rig, press):
    rows = [
        {"key": "mode", "label": "Mode", "kind": "choice", "choices": ["Easy", "Hard"], "i": 9},
        {"key": "vol", "label": "Vol", "kind": "stepper", "min": 1, "max": 4, "step": 2},
        {"key": "fx", "label": "FX", "kind": "toggle"},
        {"label": "Done", "kind": "action"},
    ]
    menu = options(rig, rows, title="Setup")
    assert press(menu, "A") is None
    menu.show()
    assert box_shows(rig, "Setup", "> Mode  <Hard>", "  Vol   1", "  FX   Off", "  Done")
    assert press(menu, "RIGHT", "A") == "mode"
    press(menu, "DOWN", "RIGHT", "RIGHT", "DOWN", "LEFT")
    assert box_shows(rig, "Setup", "  Mode   Easy", "  Vol   4", "> FX  <On>")
    assert [menu.value(key) for key in ("mode", "vol", "fx", "other")] == ["Easy", 4, True, None]
    assert (rows[0]["i"], rows[1]["value"], rows[2]["value"]) == (0, 4, True)
    assert press(menu, "DOWN", "RIGHT", "A") == 3 and press(menu, "B") == CANCEL
    menu.hide()
    assert press(menu, "B") is None


def test_options_set_rows_and_window(rig, press):
    menu = options(rig, [{"label": "x", "kind": "action"}], visible=2)
    rows = [{"key": c, "label": c, "kind": "stepper", "value": 500} for c in "abc"]
    menu.set_rows(rows, 2)
    assert box_shows(rig, "  b   99", "> c  <99>") and rig.device.pixel(0, 33) == BG
    menu.set_rows(rows[:1])
    assert box_shows(rig, "> a  <99>") and rig.device.pixel(0, 22) == 0


@pytest.mark.parametrize("row", [{"kind": "choice", "choices": []}, {"kind": "slider"}])
def test_bad_option_rows(rig, press, row):
    with pytest.raises(ValueError, match="Level"):
        options(rig, [{"label": "Level", **row}])


def test_a_grid_cursor_repeats_at_its_own_pace(rig):
    cursor, buttons = rig.ui.GridCursor(9, 1, delay=2, interval=2), rig.input.Buttons()
    rig.device.hold("RIGHT")
    places = []
    for _ in range(6):
        buttons.poll()
        cursor.tick(buttons)
        places.append(cursor.tx)
    assert places == [1, 1, 1, 2, 2, 3]
