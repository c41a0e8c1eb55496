"""picogame_engine.py, on a mock of each firmware. The native module is a mock too."""

import subprocess
import sys
from types import SimpleNamespace

import pytest
from picogame import loadable

CODE = loadable.Image("CircuitPython").code_file
SPARE = loadable.Image("CircuitPython", "lean")


class Board:
    def __init__(self, root, interpreter="CircuitPython", spare=None):
        self.root = root
        self.files = loadable.files(loadable.Image(interpreter), spare)
        for place, data in self.files.items():
            (root / place).parent.mkdir(parents=True, exist_ok=True)
            (root / place).write_bytes(data)
        version = (10, 4, 0, "") if interpreter == "CircuitPython" else (1, 24, 0, "")
        firmware = SimpleNamespace(name=interpreter.lower(), version=version, _mpy=0x1306)
        self.sys = SimpleNamespace(implementation=firmware, platform="RP2040", modules={})
        self.storage = SimpleNamespace()
        self.flash = bytearray(0x1000000)

    def format(self, *commands, at=0x100000):
        """Puts a FAT volume in the flash, and runs these mtools commands on it."""
        volume = self.root / "volume"
        subprocess.run(["mformat", "-C", "-T", "2048", "-c", "2", "-i", volume], check=True)
        for tool, *arguments in commands:
            subprocess.run([tool, "-i", volume, *arguments], cwd=self.root, check=True)
        self.flash[at : at + volume.stat().st_size] = volume.read_bytes()

    def start(self):
        """The buffer that the engine would run in."""
        path = self.root / "lib/picogame_engine.py"
        names = {"__file__": str(path)}

        def load(name, *rest):
            if name.startswith("_picogame"):
                return names["find_code"](self.flash)
            if name == "picogame_flash":
                library = {"__builtins__": builtins}
                exec(self.files[f"lib/{name}.py"], library)
                return SimpleNamespace(**library)
            mocks = {"sys": self.sys, "storage": self.storage, "rp2": None}
            return mocks[name] if name in mocks else __import__(name, *rest)

        names["__builtins__"] = builtins = {**vars(sys.modules["builtins"]), "__import__": load}
        exec(path.read_text(), names)
        assert names.keys() <= {"flash"}, "the loader should leave nothing else on the heap"
        return self.sys.modules["picogame"]


def test_a_file_in_one_piece_runs_from_the_flash(tmp_path, capsys):
    board = Board(tmp_path)
    (tmp_path / "twin").write_bytes(bytes(len(board.files[CODE])))
    board.format()  # a partition for saves
    board.format(("mcopy", "twin", "lib/picogame.py", CODE, "::"), at=0x300000)
    board.storage.map_file = lambda: "of another kind than we know"
    code = board.start()
    assert code.obj is board.flash and code == board.files[CODE]
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize(
    "history",
    [
        [("mcopy", CODE, "::"), ("mdel", "::" + CODE)],
        [
            ("mcopy", "lib/_picogame.mpy", "lib/picogame.py", "::"),
            ("mdel", "::_picogame.mpy"),
            ("mcopy", CODE, "::"),
        ],
    ],
    ids=["deleted", "in pieces"],
)
def test_any_other_runs_from_ram_and_says_what_that_costs(tmp_path, capsys, history):
    board = Board(tmp_path)
    board.format(*history)
    code = board.start()
    assert isinstance(code, bytearray) and code == board.files[CODE]
    assert f"{len(code)} bytes of RAM" in capsys.readouterr().out


@pytest.mark.parametrize("in_flash", [(), ("spare",), ("whole", "spare")])
def test_the_spare_serves_when_the_whole_is_in_pieces(tmp_path, in_flash):
    images = {"whole": loadable.Image("CircuitPython"), "spare": SPARE}
    board = Board(tmp_path, spare=SPARE)
    board.format(*(("mcopy", images[name].code_file, "::") for name in in_flash))
    code = board.start()
    assert code == images[in_flash[0] if in_flash else "spare"].code
    assert isinstance(code, bytearray) == (not in_flash)


def test_a_spare_that_found_no_room_is_not_missed(tmp_path):
    board = Board(tmp_path, spare=SPARE)
    (tmp_path / SPARE.code_file).unlink()
    assert board.start() == board.files[CODE]


@pytest.mark.parametrize("pieces", [1, 2])
def test_firmware_that_maps_files_is_asked(tmp_path, pieces):
    board = Board(tmp_path)
    whole = memoryview(board.files[CODE])
    board.storage.map_file = lambda file: (whole,) if pieces == 1 else (whole[:512], whole[512:])
    code = board.start()
    assert code == whole and (code is whole) == (pieces == 1)


DAMAGE = {
    "missing": lambda path: path.unlink(),
    "cut short": lambda path: path.write_bytes(path.read_bytes()[:-512]),
    "longer": lambda path: path.write_bytes(path.read_bytes() + b"\0"),
    "one bit": lambda path: path.write_bytes(path.read_bytes().replace(b"\x70", b"\x71", 1)),
}


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize("interpreter", ["CircuitPython", "MicroPython"])
@pytest.mark.parametrize("file", [0, 1])
def test_a_damaged_file_is_an_import_error(tmp_path, interpreter, file, damage):
    board = Board(tmp_path, interpreter)
    place = list(board.files)[file]
    DAMAGE[damage](tmp_path / place)
    with pytest.raises(ImportError, match=f"{place} is missing, damaged .* deploy again"):
        board.start()


def test_the_other_interpreters_code_is_an_import_error(tmp_path):
    board = Board(tmp_path)
    (tmp_path / CODE).write_bytes(
        loadable.files(loadable.Image("MicroPython"))[loadable.Image("MicroPython").code_file]
    )
    with pytest.raises(ImportError, match="of another version"):
        board.start()


def test_another_chip_is_an_import_error(tmp_path):
    board = Board(tmp_path, "MicroPython")
    board.sys.platform = "mimxrt"
    with pytest.raises(ImportError, match="cannot load picogame"):
        board.start()


@pytest.mark.parametrize(
    "firmware",
    [
        {"name": "circuitpython"},
        {"version": (1, 23, 0, "")},
        {"_mpy": 0x0306},  # no native code
        {"_mpy": 0x2F06},  # RISC-V
        {"_mpy": 0x1307},  # a later format
    ],
)
def test_other_firmware_is_an_import_error(tmp_path, firmware):
    board = Board(tmp_path, "MicroPython")
    assert board.start() == board.files[loadable.Image("MicroPython").code_file]
    vars(board.sys.implementation).update(firmware)
    with pytest.raises(ImportError, match="cannot load picogame: deploy again"):
        board.start()
