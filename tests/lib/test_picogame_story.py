"""picogame_script and picogame_story."""

from types import SimpleNamespace

import picogame as pg
import pytest

BLUE, WHITE = pg.rgb565(0, 0, 255), 0xFFFF
SCENE = {
    "bg": BLUE,
    "assets": {"dot": ("pal8", b"\0\0\0", 1, 1, 3, None, (BLUE,))},
    "tileprops": {"dot": {"solid": b"\0\1"}},
    "layers": [
        ("tilemap", "dot", 2, 1, 0, 0, b"\1\0"),
        ("sprite", "dot", "key", 0, 0, 0, 0, 0, None),
        ("group", "dot", "rats", 0, 0, ((0, 0), (1, 1))),
    ],
}


class Stage:
    def __init__(self, rig, **look):
        self.rig, self.view, self.buttons = rig, rig.scene.load(pg, SCENE), rig.input.Buttons()
        self.director = rig.script.Director(pg, self.view.scene, self.buttons, pg.FONT, **look)

    def step(self, button=None):
        if button:
            took = self.rig.tap(self.buttons, button, lambda buttons: self.director.tick())
        else:
            took = self.director.tick()
        self.director.scene.refresh()
        return took

    def says(self, text):
        return self.rig.shows(text, 12, 193, WHITE, 0)

    def steps_left(self):
        return next(count for count in range(99) if not self.step())


@pytest.fixture
def stage(rig):
    return Stage(rig)


@pytest.fixture
def director(stage):
    return stage.director


@pytest.fixture
def story(rig, stage):
    module = SimpleNamespace(wave=lambda director: director.text(["Wave"]))
    story = rig.story.Story(stage.director, None, module)
    story.effects(stage.view)
    return story


def test_starting(stage, director, capsys):
    assert director.on("nap", lambda given: given.wait(2)) is director
    assert director.has("nap") and not director.has("run") and not director.tick()
    for script in "nap", lambda given: given.wait(2), director.wait(2):
        assert director.start(script) is True and director.active
        assert director.start("nap") is False
        assert stage.steps_left() == 3 and not director.active
    assert director.start("run") is False and "'run'" in capsys.readouterr().out
    with pytest.raises(TypeError, match="Story"):
        director.start({"say": ["Hi"]})


def test_a_script_that_fails_is_over(director):
    director.start(1 // 0 for _ in "x")
    with pytest.raises(ZeroDivisionError):
        director.tick()
    assert not director.active


def test_text_awaits_a_fresh_a(rig, stage, director):
    director.start(director.text(["Hello"]))
    assert stage.step("A") and stage.step("B") and stage.step() and stage.says("Hello")
    assert [rig.device.pixel(*at) for at in ((4, 186), (315, 235))] == [0, 0]
    assert {rig.device.pixel(*at) for at in ((3, 186), (4, 185), (316, 235), (315, 236))} == {BLUE}
    assert stage.step("A") and not director.active and rig.filled(4, 186, 60, 20, BLUE)


def test_a_box_of_ones_own(rig):
    stage = Stage(rig, box=(10, 20, 100, 40), nlines=1, fg=0, bg=WHITE)
    stage.director.start(stage.director.text(["One", "Two"]))
    stage.step()
    assert rig.shows("One", 18, 27, 0, WHITE) and rig.filled(18, 39, 30, 12, WHITE)


@pytest.mark.parametrize("button", "AB")
def test_ask(stage, director, button):
    director.start(director.ask(["Well?"]))
    assert stage.step(button) and director.active
    assert stage.step(button) and not director.active and director.answer is (button == "A")


def test_the_box_stays_above_the_fade(rig, stage, director):
    def script(director):
        yield from director.text(["Hello"])
        yield from director.fade_out(8)
        yield
        yield from director.fade_in(8)

    director.start(script)
    stage.step(), stage.step("A"), stage.step()
    assert rig.filled(0, 0, 40, 40, 0) and stage.says("Hello")
    assert stage.steps_left() == 2 and rig.filled(0, 0, 40, 40, BLUE)


def test_goto(rig, stage, director):
    director.ev_set("kept")
    director.start(director.goto("cave", "door"))
    assert [stage.step() and director.pending for _ in range(6)][2:4] == [None, ("cave", "door")]
    director.retarget(rig.scene.load(pg, SCENE).scene)
    director.scene.refresh()
    assert rig.filled(0, 0, 40, 40, 0) and director.active
    director.pending = None
    assert stage.steps_left() == 4 and rig.filled(0, 0, 40, 40, BLUE) and director.ev("kept")


def test_retarget_drops_box_and_fade(rig, stage, director):
    director.start(director.fade_out(16))
    stage.step()
    director.start(director.text(["Hello"]))
    stage.step()
    director.retarget(director.scene)
    stage.step()
    assert rig.filled(0, 170, 40, 40, BLUE) and director.active


def test_flags(director):
    director.ev_set("a"), director.set("b"), director.ev_clear("a"), director.ev_clear("c")
    assert director.events == {"b"} and director.ev("b") and not director.ev("a")


def test_a_zone_starts_once_for_each_entry(stage, director, story):
    view = stage.view
    view.zones += [("a", 0, 0, 9, 9, {"say": ["Hi"]}), ("b", 9, 0, 9, 9), ("c", 18, 0, 9, 9, {})]

    def enter(x):
        started = story.enter(view, x, 0)
        stage.step(), stage.step("A")
        return started

    assert [enter(x) for x in (0, 1, 9, 18, 0, 99, 0)] == [1, 0, 0, 0, 1, 0, 1]
    story.leave()
    director.start(director.wait(0))
    assert [enter(0), enter(0), enter(0)] == [False, True, False]


def test_a_door_that_one_arrives_in_does_not_start(stage, director, story):
    stage.view.zones.append(("door", 0, 0, 9, 9, {"goto": "back"}))
    director.start(director.goto("here"))
    stage.step()
    assert not story.enter(stage.view, 0, 0)
    while stage.step():
        director.pending = None
    assert not story.enter(stage.view, 0, 0)


VARIANTS = [{"if": ["a", "!b"], "lines": ["First"], "set": "b"}, {"lines": ["Second"]}]
QUESTION = {"lines": ["Well?"], "set": "a", "yes": ["Good"], "no": ["Pity"], "done": ["Done"]}


@pytest.mark.parametrize(
    "data, before, presses, pages, after",
    [
        ({"script": "wave", "say": ["Hi"]}, "", "A", ["Wave"], ""),
        ({"script": "lost"}, "", "A", ["No script"], ""),
        ({"say": ["Hi", "there"], "ask": QUESTION}, "", "A", ["Hi"], ""),
        ({"say": "Hi"}, "", "A", ["Hi"], ""),
        ({"say": VARIANTS}, "a", "A", ["First"], "ab"),
        ({"say": VARIANTS}, "ab", "A", ["Second"], "ab"),
        ({"say": VARIANTS}, "", "A", ["Second"], ""),
        ({"ask": QUESTION, "goto": "cave"}, "", "AA", ["Well?", "Good"], "a"),
        ({"ask": QUESTION}, "", "BA", ["Well?", "Pity"], ""),
        ({"ask": QUESTION}, "a", "A", ["Done"], "a"),
        ({"goto": "cave", "if": "a", "denied": ["Shut"]}, "", "A", ["Shut"], ""),
        ({"goto": "cave", "if": "!a"}, "a", "A", ["You cannot"], "a"),
    ],
)
def test_dialogue(stage, director, story, data, before, presses, pages, after):
    director.events.update(before)
    assert director.start(data) and stage.step()
    for button, page in zip(presses, pages, strict=True):
        assert stage.says(page) and stage.step(button)
    assert not director.active and director.events == set(after)


@pytest.mark.parametrize("goto, pending", [("cave", ("cave", None)), (["a", "b"], ("a", "b"))])
def test_doors(stage, director, story, goto, pending):
    director.start({"goto": goto, "if": "!shut"})
    assert all(stage.step() for _ in range(4)) and director.pending == pending


def test_rules(stage, director, story):
    view = stage.view
    view.effects += [
        {"if": "a", "swap": [1, 2], "unsolid": [0, 1], "solid": [0], "hide": ["key", "rats", "x"]},
        {"if": ["a", "b"], "show": ["key"], "hide": ["key"]},
    ]
    director.ev_set("a")
    assert director.view is view and view.is_solid(0, 0)
    director.set("a")
    assert view.tilemap.get_tile(0, 0) == 2 and not view.is_solid(0, 0) and view.is_solid(1, 0)
    assert not any(sprite.visible for sprite in (view.named["key"], *view.group("rats")))
    director.set("b")
    assert view.named["key"].visible
