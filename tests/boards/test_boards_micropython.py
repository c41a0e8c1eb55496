"""The libraries and a board's files under MicroPython itself, with a stand-in `machine`."""

import os
import shutil
import subprocess
import textwrap

import pytest
from picogame import boards
from picogame.sim import bundled

MACHINE = """
class Pin:
    IN, OUT, PULL_UP, PULL_DOWN = range(4)
    low = set()
    def __init__(self, id):
        if id not in range(30):
            raise ValueError("invalid pin")
        self.id = id
    def init(self, *mode, **level): pass
    def value(self, *level): return self.id not in Pin.low
class SPI:
    def __init__(self, id, **options):
        if options["sck"].id >> 3 & 1 != id:
            raise ValueError("bad SCK pin")
        self.id, self.options = id, options
    def write(self, data): pass
"""
ENGINE = """
FONT = "the font"
class Panel:
    def __init__(self, controller, bus, **options):
        self.bus, self.width = bus, options["width"]
"""


@pytest.fixture
def run(tmp_path):
    def run(program, board="picopad", settings=None, names=()):
        shutil.copytree(bundled("lib"), tmp_path / "lib")
        files = boards.files(boards.find(board), "MicroPython", names) if board else {}
        files |= {"machine_.py": MACHINE.encode(), "picogame.py": ENGINE.encode()}
        files |= {"settings.toml": settings} if settings else {}
        for place, data in files.items():
            (tmp_path / place).write_bytes(data)
        start = "import sys, machine_ as machine\nsys.modules['machine'] = machine\n"
        done = subprocess.run(
            ["micropython", "-c", start + textwrap.dedent(program)],
            cwd=tmp_path,
            env={"PATH": os.environ["PATH"], "MICROPYPATH": ":lib"},
            capture_output=True,
            text=True,
            timeout=60,
        )
        return (done.stdout + done.stderr).strip()

    return run


def test_board_terminalio_and_buttons_need_no_wiring_code(run):
    program = """
        import board, terminalio, picogame_game, picogame_input
        machine.Pin.low = {7, 4}
        print(board.board_id, board.SW_A.id, board.LED.id, board.GP3.id, hasattr(board, "A"))
        print(terminalio.FONT, picogame_input.Buttons().poll())
        board.DISPLAY.auto_refresh = board.DISPLAY.root_group = None
        print(board.DISPLAY is picogame_game.display(), board.DISPLAY.bus.options["baudrate"])
    """
    assert run(program) == "pajenicko_picopad 7 22 3 False\nthe font 17\nTrue 62500000"


def test_what_circuitpython_adds_comes_only_to_games_that_name_it(run):
    plain = boards.files(boards.find("picopad"), "MicroPython")
    assert set(plain) == {"lib/board.py", "lib/picogame_board.py", "lib/terminalio.py"}
    assert set(boards.files(boards.find("picopad"), "CircuitPython")) == {"lib/picogame_board.py"}
    program = """
        import os, time, supervisor, picogame_game
        before = time.monotonic(), supervisor.ticks_ms()
        time.sleep(0.01)
        print(time.monotonic() > before[0], supervisor.ticks_ms() != before[1])
        print(os.getenv("LEVEL"), os.getenv("NONE", 5), "lib" in os.listdir())
        print(supervisor.runtime.display is picogame_game.display())
    """
    names = {"monotonic", "getenv", "supervisor"}
    assert run(program, settings=b"LEVEL = 3", names=names) == "True True\n3 5 True\nTrue"


def test_settings_as_people_save_them(run):
    settings = r"""
        # My Pico
        PICOGAME_DISPLAY="ILI9341"  # the red one
        PICOGAME_PINS = 'SCK=GP10, MOSI=GP11, DC=GP12'
        PICOGAME_BAUD = 20_000_000
        NOTE = "# \"ž\""
        OTHERS = [
        ]
        [table]
        PICOGAME_SIZE = "1x1"
    """
    program = """
        import board, picogame_settings
        bus = board.DISPLAY.bus
        print(board.DISPLAY.width, bus.id, bus.options["baudrate"], bus.options["polarity"])
        print(picogame_settings.text("NOTE"))
    """
    saved = settings.replace("\n", "\r\n").encode("utf-8-sig")
    assert run(program, "pico", saved) == '320 1 20000000 1\n# "ž"'


@pytest.mark.parametrize(
    "settings, message",
    [
        (b"A = 1", "deploy with --board"),
        (b'\nPICOGAME_DISPLAY = "st7789', "settings.toml, line 2"),
        ('PICOGAME_DISPLAY = "st7789"'.encode("utf-16"), "UTF-8"),
    ],
)
def test_a_screen_that_cannot_start_says_why(run, settings, message):
    assert message in run("import picogame_game; picogame_game.screen()", None, settings)


def test_every_library_imports(run):
    names = [path.stem for path in bundled("lib").glob("*.py")]
    names.remove("picogame_save_nvm")  # the part of picogame_save for CircuitPython
    names.remove("picogame_tracks")  # and of picogame_samples
    names.remove("picogame_music_synthio")  # and of picogame_music
    program = f"""
        import picogame
        sys.modules["rp2"] = machine
        picogame.__getattr__ = lambda name: lambda *arguments: 0
        picogame.Canvas = picogame  # whose methods picogame3d takes
        print(len([__import__(name) for name in {names}]))
    """
    assert run(program) == str(len(names))


def test_the_sound_libraries_drive_the_mixer_of_an_rp2(run):
    program = """
        import picogame
        class Chip:
            is_open, playing, refill = False, 0, None
            def irq(self, handler, hard): assert hard
            def open(self, pin, hz, *channels): self.is_open = print(pin, hz, end=" ") or True
            def play(self, voice, sound, pitch, volume, loop, samples=b"", *form):
                print((voice, len(sound), pitch // 256, volume, len(bytes(samples or b""))), end="")
            def steer(self, *controls): pass
            release = __del__ = steer
        picogame.Mixer = machine.DMA = Chip
        pins = [machine.Pin(n) for n in range(30)]
        machine.Pin, machine.PWM, machine.freq = lambda n: pins[n], id, lambda: 125
        sys.modules["rp2"] = machine

        import picogame_audio, picogame_sfx, picogame_synth
        audio, synth = picogame_audio.Audio(), picogame_synth.Synth()
        audio.sfx(picogame_audio.tone(440, 10), 0.5)
        synth.press(picogame_synth.note(72, amplitude=1))
        synth.music(picogame_synth.melody("A3", waveform=picogame_synth.SAW))
        picogame_sfx.Kit(synth).explosion()
        synth.deinit()
    """
    assert run(program) == (
        "15 125 (0, 16, 0, 128, 440)(1, 16, 12, 89, 0)(8, 32, 0, 0, 512)(2, 16, -51, 71, 512)"
    )


def test_sound_is_silent_on_other_chips_and_does_not_raise(run):
    program = """
        import picogame_audio, picogame_audioout, picogame_sfx, picogame_synth
        audio = picogame_audio.Audio()
        beep, tune = picogame_audio.tone(), audio.load("tune.wav")
        print(audio.sfx(beep), audio.music(tune), audio.is_playing)
        audio.stop()
        audio.deinit()
        picogame_audioout.make_output().play(None)
        synth = picogame_synth.Synth()
        synth.music(picogame_synth.melody("A3"))
        picogame_sfx.Kit(synth).coin()
    """
    assert run(program) == "1 0 False"


def test_a_files_text_stays_text(run, tmp_path):
    board = tmp_path / "odd.toml"
    board.write_text('like = "pico"\n[circuitpython]\nid = "a\'\\"\\nprint(1)"')
    assert run("import board; print(board.board_id)", board) == "a'\"\nprint(1)"


def test_a_games_own_settings_lie_over_those_in_the_root(run):
    program = """
        import os, picogame_toml
        class Drive:
            listdir = lambda folder: ["settings.toml"]
        files = {"/settings.toml": {"A": "root", "B": "root"}, "./settings.toml": {"B": "game"}}
        sys.modules["os"], picogame_toml.read = Drive, files.get
        from picogame_settings import text
        print(text("A"), text("B"))
    """
    assert run(program) == "root game"
