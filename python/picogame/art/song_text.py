"""Songs written as text. docs/reference/sound.md describes the notation."""

import re
from dataclasses import dataclass, field, replace

from picogame.art.song import DRUMS, Note, Song, Tone, Wave

MOST_NOTES = 50_000

_KEY = re.compile(r"([A-Ga-g])([#b]?)([0-8])")
_COMMENT = re.compile(r"(^|\s)#.*")
_LINE = re.compile(r"(\w+)\s*([:=]?)(.*)")
_WAVES = {wave.name.lower(): wave for wave in Wave}
_VIBRATO_MS = 160
_LIMITS = {
    "tempo": (10, 1000),
    "steps": (1, 48),
    "repeat": (1, 100),
    "volume": (0, 100),
    "sustain": (0, 100),
    "attack": (0, 60_000),
    "decay": (1, 60_000),
    "release": (0, 60_000),
    "slide": (-96, 96),
    "vibrato": (0, 24),
}
_SETTINGS = list(_LIMITS)[3:]


@dataclass
class _Part:
    tone: Tone
    volume: int = 80
    held: list[int] = field(default_factory=list)  # the places of the notes that a - lengthens
    end: int = 0  # the tick after its last step


def parse(text: str) -> Song:
    """Raises ValueError, which names the line."""
    writer = _Writer()
    lines = text.splitlines()
    for number, line in enumerate([*lines, ""], 1):
        try:
            if not line.strip():
                writer.end_section()
            elif line := _COMMENT.sub("", line).strip():
                writer.read(line)
        except ValueError as error:
            raise ValueError(f"line {min(number, len(lines))}: {error}") from None
    if not writer.notes:
        raise ValueError("it has no notes: write a line such as  square: C4 E4 G4")
    if writer.loop == writer.now:
        raise ValueError("no notes follow loop: put it before those that are to repeat")
    return Song(writer.notes, writer.now, writer.tempos, writer.loop)


class _Writer:
    """A step is one tick. A section is a run of lines that sound together."""

    def __init__(self) -> None:
        self.notes: list[Note] = []
        self.now = self.loop = 0
        self.tempos: dict[int, float] = {}
        self._speed = {"tempo": 120.0, "steps": 2.0}
        self._parts = {name: _Part(Tone(wave)) for name, wave in _WAVES.items()}
        self._parts["drums"] = _Part(Tone(Wave.NOISE))
        self._section: dict[str, list[str]] = {}

    def read(self, line: str) -> None:
        found = _LINE.fullmatch(line)
        name, sign, rest = found.groups() if found else ("", "", "")
        name = name.lower()
        if name in self._speed:
            self.end_section()
            self._speed[name] = _number(name, rest)
        elif name == "repeat":
            if not self._section:
                raise ValueError("repeat goes right under the lines that it repeats")
            self.end_section(round(_number(name, rest)))
        elif name == "loop" and not rest:
            self.end_section()
            self.loop = self.now
        elif sign == "=":
            self.end_section()
            self._parts[name] = _instrument(rest)
        elif sign != ":":
            raise ValueError("a line starts with tempo, steps, repeat, loop, NAME = or NAME:")
        elif name not in self._parts:
            raise ValueError(
                f"{name} is none of {', '.join(self._parts)}: first write, say, {name} = square"
            )
        else:
            steps = rest.replace("|", " ").split()
            for step in set(steps) - {"-", "."}:
                _sounds(step, self._parts[name].tone)  # so that a fault is given this line
            self._section.setdefault(name, []).extend(steps)

    def end_section(self, times: int = 1) -> None:
        section, self._section = self._section, {}
        lengths = {len(steps) for steps in section.values()}
        if len(lengths) > 1:
            counts = ", ".join(f"{name} has {len(steps)}" for name, steps in section.items())
            raise ValueError(f"lines that sound together need as many steps each, but {counts}")
        for length in [*lengths] * times:
            self.tempos[self.now] = 60 / self._speed["tempo"] / self._speed["steps"]
            for name, steps in section.items():
                for tick, step in enumerate(steps, self.now):
                    self._play(self._parts[name], tick, step)
            self.now += length

    def _play(self, part: _Part, tick: int, step: str) -> None:
        notes = self.notes
        if step != "-" or part.end != tick:
            part.held = []
        part.end = tick + 1
        for place in part.held:
            notes[place] = notes[place]._replace(length=part.end - notes[place].start)
        for tone, key in () if step in ("-", ".") else _sounds(step, part.tone):
            part.held.append(len(notes))
            notes.append(Note(tick, 1, key, tone, part.volume))
        if len(notes) > MOST_NOTES:
            raise ValueError(f"a song has at most {MOST_NOTES} notes")


def _sounds(step: str, tone: Tone) -> list[tuple[Tone, int]]:
    return [DRUMS.get(name.lower()) or (tone, _key(name)) for name in step.split("+")]


def _key(name: str) -> int:
    found = _KEY.fullmatch(name.replace("♯", "#").replace("♭", "b"))
    if not found:
        drums = ", ".join(DRUMS)
        raise ValueError(f"{name!r} is not a note such as C4, F#3 or Bb5, a drum ({drums}), - or .")
    letter, accidental, octave = found.groups()
    semitone = "C D EF G A B".index(letter.upper()) + {"": 0, "#": 1, "b": -1}[accidental]
    return 12 * (int(octave) + 1) + semitone


def _instrument(text: str) -> _Part:
    wave, *words = re.split(r"[\s,=]+", text.lower().strip(" \t,"))
    if wave not in (*_WAVES, "drums"):
        raise ValueError(f"{wave!r} is none of {', '.join(_WAVES)}, drums")
    given = {}
    for name, value in zip(words[::2], [*words[1::2], ""], strict=False):
        if name not in _SETTINGS:
            raise ValueError(f"{name!r} is none of {', '.join(_SETTINGS)}")
        given[name] = _number(name, value)
    if {"slide", "vibrato"} <= given.keys():
        raise ValueError("an instrument has a slide or a vibrato, but not both")
    usual = Tone(_WAVES.get(wave, Wave.NOISE))
    tone = replace(
        usual,
        sustain=round(given["sustain"] * 2.55) if "sustain" in given else usual.sustain,
        attack_ms=round(given.get("attack", usual.attack_ms)),
        decay_ms=round(given.get("decay", usual.decay_ms)),
        release_ms=round(given.get("release", usual.release_ms)),
    )
    if "slide" in given:
        tone = replace(tone, bend_ms=tone.decay_ms, slide=round(256 * given["slide"]))
    if "vibrato" in given:
        tone = replace(
            tone, bend_ms=_VIBRATO_MS, wobble=round(256 * given["vibrato"]), repeats=True
        )
    return _Part(tone, round(given["volume"] * 1.27)) if "volume" in given else _Part(tone)


def _number(name: str, text: str) -> float:
    low, high = _LIMITS[name]
    if not re.fullmatch(r"[-+]?\d*\.?\d+", text.strip()) or not low <= float(text) <= high:
        raise ValueError(f"{name} needs a number from {low} to {high}, not {text.strip()!r}")
    return float(text)
