"""Runs scripted scenes, written as generators: dialogue, waits, fades and changes of level."""

import picogame_game

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence
    from typing import Any


class Director:
    """Runs one script at a time. Its box and its fade are made when they are first needed."""

    active = answer = False
    pending: "Any" = None
    view: "Any" = None
    story: "Any" = None
    _script: "Any" = None
    _box: "Any" = None
    _fade: "Any" = None
    _dark = 0  # the level of the fade that was dropped
    _is_away = False  # within goto()

    def __init__(
        self,
        pg: "Any",
        scene: "Any",
        buttons: "Any",
        font: "Any",
        box: "Sequence[int] | None" = None,
        nlines: int = 3,
        fg: int = 0xFFFF,
        bg: int = 0,
    ) -> None:
        self.scene, self.buttons = scene, buttons
        self.events: "set[str]" = set()
        self._scripts: "dict[str, Any]" = {}
        self._look = pg, font, box, nlines, fg, bg

    def on(self, name: str, genfunc: "Any") -> "Director":
        self._scripts[name] = genfunc
        return self

    def has(self, name: str) -> bool:
        return name in self._scripts

    def start(self, script: "Any") -> bool:
        """Start a name, generator function, generator or zone's dict, unless one is running."""
        if self.active:
            return False
        if isinstance(script, str):
            if script not in self._scripts:
                print("picogame_script: no script is called %r" % script)
                return False
            script = self._scripts[script]
        if isinstance(script, dict):
            if not self.story:
                raise TypeError("a zone's dict needs a picogame_story.Story")
            script = self.story.run(script)
        elif callable(script):
            script = script(self) or ()  # a function without yield has run by now
        self._script = iter(script)
        self.active = True
        return True

    def tick(self) -> bool:
        """Take a step, after poll(). Returns whether there was one to take."""
        if not self.active:
            return False
        is_over = True
        try:
            next(self._script)
            is_over = False
        except StopIteration:
            pass
        finally:
            if is_over:
                self.active = self._is_away = False
                self._script = None
                if self._box:
                    self._box.hide()
        return True

    def text(self, lines: "Sequence[object]") -> "Iterator[None]":
        """Show the box until A is pressed."""
        return self._show(lines, False)

    def ask(self, lines: "Sequence[object]") -> "Iterator[None]":
        """Show the box until A or B is pressed. `answer` is then True for A."""
        return self._show(lines, True)

    def wait(self, frames: int) -> "Iterator[None]":
        for _ in range(int(frames)):
            yield

    def fade_out(self, speed: float = 2.0) -> "Iterator[None]":
        return self._fade_to(16, speed)

    def fade_in(self, speed: float = 2.0) -> "Iterator[None]":
        return self._fade_to(0, speed)

    def goto(self, level: str, at: "str | None" = None) -> "Iterator[None]":
        """Fade out, ask for a level in `pending`, and fade in when the program has reset that."""
        self._is_away = True
        yield from self._fade_to(16, 4)
        self.pending = level, at
        while self.pending is not None:
            yield
        self._drop_fade()  # the next one also covers what the program has added since
        yield from self._fade_to(0, 4)
        self._is_away = False

    def retarget(self, scene: "Any") -> None:
        """Go on in another scene."""
        if self._box:
            _destroy(self._box)
            self._box = None
        self._drop_fade()
        self.scene = scene
        if self._is_away:  # or the new level would show for a frame
            self._cover(self._dark)

    def ev(self, name: str) -> bool:
        return name in self.events

    def ev_set(self, name: str) -> None:
        self.events.add(name)

    def ev_clear(self, name: str) -> None:
        self.events.discard(name)

    def set(self, name: str) -> None:
        """Set a flag, and apply the level's rules again."""
        self.events.add(name)
        if self.story and self.view:
            self.story.effects(self.view)

    def _show(self, lines: "Sequence[object]", is_question: bool) -> "Iterator[None]":
        if not self._box:
            from picogame_box import SceneBox
            from picogame_font import default_font

            pg, font, box, nlines, fg, bg = self._look
            width, height = picogame_game.size(self.scene.display)
            h = 14 * nlines + 8
            x, y, w, h = box or (4, height - h - 4, width - 8, h)
            self._box = SceneBox(self.scene, pg, font or default_font(), x, y, w, h, fg, bg, nlines)
        elif not self._box.visible:
            self._box.lift()
        self._box.show(lines)
        buttons = self.buttons
        yield
        while not (buttons.just_pressed(16) or (is_question and buttons.just_pressed(32))):  # A, B
            yield
        if is_question:
            self.answer = bool(buttons.just_pressed(16))

    def _fade_to(self, level: int, speed: float) -> "Iterator[None]":
        while True:  # the fade may be dropped at any step
            if not self._fade:
                self._cover(0 if level else self._dark)
            if self._fade.to(level, speed).tick():
                return
            yield

    def _cover(self, level: float) -> None:
        from picogame_fx import Fade

        self._fade = Fade(self.scene, *picogame_game.size(self.scene.display)).set(level)
        if self._box:
            self._box.lift()

    def _drop_fade(self) -> None:
        if self._fade:
            self._dark = self._fade.level
            _destroy(self._fade)
            self._fade = None


def _destroy(widget: "Any") -> None:
    try:  # noqa: SIM105
        widget.destroy()
    except ValueError:  # the program has cleared the scene
        pass
