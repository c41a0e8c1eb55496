"""Plays the dialogue, doors and rules that the editor stores in a level."""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any


class Story:
    """`module` has the functions that zones name. It may be given by its name."""

    def __init__(self, director: "Any", game: "Any" = None, module: "Any" = None) -> None:
        if isinstance(module, str):
            __import__(module)
            module = sys.modules[module]
        self.director, self.game, self.module = director, game, module
        self._zone: "Any" = None
        director.story, director.game = self, game

    def enter(self, view: "Any", x: float, y: float) -> bool:
        """Start what a zone holds, if the point has just come into it. Returns whether it did."""
        zone, director = view.in_zone(x, y), self.director
        if zone == self._zone:
            return False
        if zone and director.active and not director._is_away:
            return False  # it gets its turn, but not a door that the player arrives in
        self._zone = zone
        data = zone[5] if zone and len(zone) > 5 else None
        if not isinstance(data, dict) or not any(map(data.get, ("script", "say", "ask", "goto"))):
            return False
        director.view = view
        return bool(director.start(data))

    def leave(self) -> None:
        """Forget the current zone, so that it can start again."""
        self._zone = None

    def holds(self, condition: "Any") -> bool:
        """Whether "flag", "!flag" or all of a list of these hold."""
        events = self.director.events
        for flag in _many(condition):
            if flag[1:] in events if flag[:1] == "!" else flag not in events:
                return False
        return True

    def effects(self, view: "Any") -> None:
        """Apply each of the level's rules whose condition holds."""
        self.director.view = view
        for rule in getattr(view, "effects", ()):
            if not self.holds(rule.get("if")):
                continue
            if rule.get("swap"):
                view.swap_tiles(*rule["swap"])
            for key in "unsolid", "solid":
                for tile in _many(rule.get(key)):
                    view.set_tile_prop(tile, "solid", key == "solid")
            for key in "hide", "show":
                for name in _many(rule.get(key)):
                    for thing in [view.named[name]] if name in view.named else view.group(name):
                        if hasattr(thing, "show"):  # a label
                            thing.show(key == "show")
                        elif hasattr(thing, "visible"):
                            thing.visible = key == "show"

    def run(self, data: "dict[str, Any]") -> "Iterator[None]":
        """A zone's dict as a script."""
        director, get = self.director, data.get
        if get("script"):
            name = data["script"]
            script = getattr(self.module, name, None) or director._scripts.get(name)
            yield from (script(director) or ()) if script else director.text(["No script:", name])
        elif get("say"):
            pages = _many(data["say"])
            if not any(isinstance(page, dict) for page in pages):
                pages = [{"lines": pages}]
            for page in pages:
                if not isinstance(page, dict):
                    page = {"lines": page}
                if self.holds(page.get("if")):
                    yield from self._say(page.get("lines"))
                    self._set(page.get("set"))
                    break
        elif get("ask"):
            ask = data["ask"] if isinstance(data["ask"], dict) else {"lines": data["ask"]}
            if ask.get("set") and ask.get("done") and self.holds(ask["set"]):
                yield from self._say(ask["done"])
                return
            yield from director.ask(_many(ask.get("lines")))
            if director.answer:
                self._set(ask.get("set"))
            yield from self._say(ask.get("yes" if director.answer else "no"))
        elif get("goto"):
            if self.holds(get("if")):
                yield from director.goto(*_many(data["goto"])[:2])
            else:
                yield from self._say(get("denied") or "You cannot go there yet.")

    def _say(self, lines: "Any") -> "Any":
        return self.director.text(_many(lines)) if lines else ()

    def _set(self, flags: "Any") -> None:
        for flag in _many(flags):
            self.director.set(flag)


def _many(value: "Any") -> "Any":
    """A list may be absent, or be given as its only item."""
    if isinstance(value, (list, tuple)):
        return value
    return () if value is None or value == "" else (value,)
