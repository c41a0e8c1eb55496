"""Stands in for sound where MicroPython has none, so that a game runs there unchanged."""


class Silence:
    """An output, a mixer or one of its voices."""

    playing = False
    level = 1.0

    def __init__(self, voice_count: int = 0) -> None:
        self.voice = tuple(Silence() for _ in range(voice_count))

    def play(self, *sample: object, **options: object) -> None:
        pass

    stop = stop_voice = deinit = play
