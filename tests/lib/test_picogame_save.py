import os
import random
import subprocess
from pathlib import Path

import pytest
from picogame.sim import CIRCUITPYTHON

HERE = Path(__file__).parent
BEST = {"best": ("I", 0)}
ORIGINAL = bytes.fromhex("50 47 01 2c 29 0c e4 f4 01 00 00 d2")  # key "a", best 500
BLANK = b"\xff" * 4096

# What the files in saves/ hold. They were written by the version that is in their names.
PLAYER = {"name": ("6s", b""), "stars": ("4B", (0, 0, 0, 0)), "time": ("f", 0.0)}
LEVEL = {"level": ("B", 1)}


def stored_games(n):
    return [
        ("breakout", BEST, 0, {"best": 100 * n}),
        ("hra č. 1", PLAYER, 0, {"name": b"Eva\0\0\0", "stars": (3, 2, 1, n), "time": 12.5}),
        ("slots", LEVEL, 0, {"level": n}),
        ("slots", LEVEL, 64, {"level": n + 1}),
    ]


class PowerCut(BaseException):
    pass


class Flash(bytearray):
    """Counts erases as the RP2's nvm makes them, and loses power after `budget` bytes."""

    budget = None
    erases = 0

    def __setitem__(self, where, data):
        if set(self[where]) != {0xFF}:
            self.erases += 1
            image = bytearray(self)
            image[where] = data
            where, data = slice(0, len(self)), image
            super().__setitem__(where, BLANK)
        written = data[: self.budget]
        super().__setitem__(slice(where.start, where.start + len(written)), written)
        if self.budget is not None:
            self.budget -= len(data)
            if self.budget < 0:
                self.budget = None
                raise PowerCut


def install(rig, contents=b""):
    rig.module("microcontroller").nvm = flash = Flash(contents.ljust(4096, b"\xff"))
    return flash


def blob(size):
    return {"n": ("I", 0), "data": (f"{size}s", b"x" * size)}


def original(values):
    record = ORIGINAL[:7] + values
    return record + bytes((sum(record) % 256,))


@pytest.fixture(params=["nvm", "files"])
def any_store(request, boot, tmp_path):
    return boot() if request.param == "nvm" else boot(without=CIRCUITPYTHON, **with_files(tmp_path))


def with_files(folder):
    return {"board": "oled", "drive": folder}


@pytest.mark.parametrize("kind", ["nvm", "partition", "littlefs", "fat"])
def test_random_games_and_power_cuts_match_a_dict(kind):
    command = ["micropython", "-X", "heapsize=32M", "save_model.py", kind, "1", "1500", "200"]
    done = subprocess.run(command, cwd=HERE, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0 and f"{kind} " in done.stdout, done.stdout + done.stderr


def test_round_trip(any_store):
    schema = {"best": ("I", 7), "name": ("4s", b"anon"), "x": ("f", 0.5), "pair": ("2b", (1, 2))}
    save = any_store.save.Save("hra č. 1", schema)
    assert save.load() == save.defaults() == {"best": 7, "name": b"anon", "x": 0.5, "pair": (1, 2)}
    assert save.load() is not save.load()
    save.save({"best": 2**32 - 1, "name": "a\0b", "pair": [-1, 0], "unknown": 1})
    save = any_store.save.Save("hra č. 1".encode(), schema)
    assert save.load() == {"best": 2**32 - 1, "name": b"a\0b\0", "x": 0.5, "pair": (-1, 0)}
    save.reset()
    assert save.load() == save.defaults()


def test_keys_and_offsets_keep_apart(any_store):
    # The first two keys have the same FNV-1a hash, and the next two the same CRC-32.
    keys = ["costarring", "liquid", "plumless", "buckeroo", "../a", "A", "a", "k" * 253]
    places = [(key, 0) for key in keys] + [("liquid", 64), ("", 4084)]
    saves = [any_store.save.Save(key, BEST, offset=offset) for key, offset in places]
    for turn in range(30):
        for i, save in enumerate(saves):
            save.save({"best": 10 * turn + i})
    assert [save.load()["best"] for save in saves] == list(range(290, 300))


@pytest.mark.parametrize(
    "old, value, new, default, loaded",
    [
        ("H", 500, "I", 0, 500),
        ("H", 500, "f", 0.0, 500.0),
        ("H", 300, "B", 9, 9),
        ("f", 1.5, "B", 9, 9),
        ("2B", (1, 2), "4H", (9, 8, 7, 6), (1, 2, 7, 6)),
        ("B", 1, "2B", (9, 8), (1, 8)),
        ("3B", (1, 2, 3), "2B", (0, 0), (1, 2)),
        ("2H", (1, 300), "3B", (9, 8, 7), (9, 8, 7)),
        ("3s", b"Eva", "5s", b"guest", b"Eva\0\0"),
        ("3s", b"Eva", "2s", b"", b"Ev"),
        ("3sH", (b"Eva", 5), "4sI4sI", (b"", 0, b"x", 1), (b"Eva\0", 5, b"x\0\0\0", 1)),
        ("3s", b"Eva", "I", 4, 4),
    ],
)
def test_the_schema_may_change(rig, old, value, new, default, loaded):
    rig.save.Save("a", {"v": (old, value), "gone": ("B", 0)}).reset()
    later = rig.save.Save("a", {"added": ("B", 3), "v": (new, default)})
    assert later.load() == {"added": 3, "v": loaded}


BAD_VALUES = [("B", 256), ("B", -1), ("I", None), ("I", 1.5), ("2s", "abc"), ("2B", (1, 2, 3))]


@pytest.mark.parametrize("code, value", BAD_VALUES)
def test_a_value_that_would_not_come_back_is_refused(rig, code, value):
    save = rig.save.Save("a", {"v": (code, {"2s": b"ab", "2B": (1, 2)}.get(code, 5))})
    with pytest.raises(ValueError, match="'v'.*cannot hold"):
        save.save({"v": value})
    assert rig.device.nvm == BLANK


@pytest.mark.parametrize("name", [1, b"best", (1, 2), "a\0b"])
def test_a_name_that_would_not_come_back_is_refused(rig, name):
    with pytest.raises(ValueError, match="must be text"):
        rig.save.Save("a", {name: ("B", 0)})


def test_micropython_needs_no_wiring_and_refuses_what_its_struct_would_cut(tmp_path):
    program = f"""
from picogame_save import Save
save = Save("a", {{"runs": ("B", 0)}})
save.save({{"runs": save.load()["runs"] + 1}})
for code, value in {BAD_VALUES!r}:
    try:
        Save("a", {{"v": (code, value)}})
        print("accepted", code, value)
    except ValueError:
        pass
print(save.load())"""
    environment = {**os.environ, "MICROPYPATH": str(HERE.parents[1] / "lib")}
    for run in (1, 2):
        said = subprocess.check_output(
            ["micropython", "-c", program], cwd=tmp_path, env=environment
        )
        assert said.decode() == f"{{'runs': {run}}}\n"


@pytest.mark.parametrize("code, offset", [("I", -1), ("I", 4085), ("5000s", 0), ("4080s", 0)])
def test_what_can_never_fit_is_refused_at_once(rig, code, offset):
    with pytest.raises(ValueError, match="fit"):
        rig.save.Save("a", {"v": (code, 0 if code == "I" else b"")}, offset=offset)


def test_a_full_memory_refuses_and_changes_nothing(rig):
    flash = install(rig)
    big = rig.save.Save("big", {"map": ("3900s", b"")})
    for fill in (b"a", b"b"):
        big.save({"map": fill * 3900})
    before = bytes(flash)
    with pytest.raises(OSError, match="filled"):
        rig.save.Save("late", {"map": ("200s", b"")}).reset()
    assert flash == before and big.load() == {"map": b"b" * 3900}


def test_no_memory_is_a_runtime_error(boot):
    with pytest.raises(RuntimeError):
        boot(without=["microcontroller", "machine"]).save.Save("a", BEST)


@pytest.mark.parametrize(
    "at, data",
    [
        (0, b"MINE" + bytes(2044)),
        (0, b"MINE" + b"\xff" * 2044),
        (2040, b"\xffMINE\xff\xff\xff\xff"),
        (3500, ORIGINAL),
        (4095, b"\7"),
        (0, original(b"\xff" * 2500)),
        (0, b"\xdf"),
        (2048, b"\xdf"),
        (2048, b"\xdfPG\3"),
        (3008, b"\xdf\xf7\xff\x7f"),
    ],
    ids=range(10),
)
def test_other_data_is_never_overwritten(rig, at, data):
    flash = install(rig, b"\xff" * at + data)
    save, rng = rig.save.Save("mine", blob(1100)), random.Random(1)
    for n in range(8):
        values = {"n": n, "data": rng.randbytes(1100)}
        save.save(values)
        assert save.load() == values and flash[at : at + len(data)] == data


@pytest.mark.parametrize("data", [b"M", b"\xdf\0\1\2", b"\xdfPG\3", b"\xdf\xf0\xf0MINE"])
@pytest.mark.parametrize("gap", [0, 1, 4])
def test_bytes_put_right_after_the_log_are_left_alone(rig, gap, data):
    flash = install(rig)
    save = rig.save.Save("a", BEST)
    save.save({"best": 1})
    at = len(flash.rstrip(b"\xff")) + gap
    flash[at : at + len(data)] = data
    for best in range(400):
        save.save({"best": best})
    assert flash[at : at + len(data)] == data and save.load() == {"best": 399}


def test_a_memory_full_of_other_data_is_refused_but_a_wiped_one_is_used(rig):
    for contents in (random.Random(1).randbytes(4096), b"MINE" + bytes(4092)):
        flash = install(rig, contents)
        with pytest.raises(OSError, match="other data"):
            rig.save.Save("a", BEST).reset()
        assert flash == contents
    for contents in (bytes(4096), ORIGINAL + bytes(4084)):
        flash = install(rig, contents)
        rig.save.Save("b", BEST).save({"best": 1})
        assert rig.save.Save("b", BEST).load() == {"best": 1} and flash[:2048] == contents[:2048]


def test_small_saves_leave_the_lower_half_free(rig):
    flash = install(rig)
    saves = [rig.save.Save(f"game {i}", blob(100)) for i in range(12)]
    for n in range(300):
        saves[n % 12].save({"n": n})
    assert flash[:2048] == BLANK[:2048]


@pytest.mark.parametrize("earlier_saves", [0, 1, 5])
def test_a_cut_at_any_byte_leaves_the_last_save_or_the_new(rig, earlier_saves):
    for budget in range(60):
        flash = install(rig)
        for best in range(1, earlier_saves + 1):
            rig.save.Save("mine", BEST).save({"best": best})
        for _ in range(2):
            flash.budget = budget
            try:
                rig.save.Save("mine", BEST).save({"best": 70000})
            except PowerCut:
                assert rig.save.Save("mine", BEST).load()["best"] in (earlier_saves, 70000)
        flash.budget = None
        # The cuts have cost no room, but for one in a board's very first 6 bytes.
        big = rig.save.Save("big", blob(3900 if earlier_saves or budget >= 6 else 1900))
        big.save({"n": 1})
        assert big.load()["n"] == 1


def test_a_saves_partition_covers_a_cut_in_the_erase(boot, tmp_path):
    (tmp_path / "saves").mkdir()
    rig = boot(drive=tmp_path)
    for budget in (0, 2, 2100, 3000):
        flash = install(rig, b"MINE")
        rig.save.Save("other", BEST).save({"best": 77})
        save = rig.save.Save("mine", blob(1100))
        save.save({"n": 1})
        flash.budget = budget
        with pytest.raises(PowerCut):
            save.save({"n": 2, "data": b"y" * 1100})
        assert rig.save.Save("other", BEST).load() == {"best": 77}
        assert save.load()["n"] == 2 and flash[:4] == b"MINE"
    assert not list((tmp_path / "saves").iterdir())


def test_a_damaged_entry_gives_an_earlier_save_and_never_a_mixture(rig):
    flash = install(rig)
    save = rig.save.Save("a", {"x": ("B", 0), "y": ("B", 0)})
    history = [{"x": 0, "y": 0}, {"x": 1, "y": 0}, {"x": 2, "y": 0}, {"x": 2, "y": 3}]
    for values in history[1:]:
        save.save(values)
    for at in range(2048, len(flash.rstrip(b"\xff"))):
        install(rig, flash[:at] + bytes((flash[at] ^ 4,)) + flash[at + 1 :])
        assert save.load() in history[:-1]
        save.save({"x": 9, "y": 9})
        assert save.load() == {"x": 9, "y": 9}


@pytest.mark.parametrize("others, size, most", [(0, 1, 2), (0, 1000, 5), (14, 1, 3)])
def test_flash_is_seldom_erased(rig, others, size, most):
    flash = install(rig)
    for i in range(others):
        rig.save.Save(f"game {i}", blob(100)).reset()
    save = rig.save.Save("mine", blob(size))
    for n in range(400):
        save.save({"n": n})
    before = bytes(flash)
    save.save({"n": 399})
    assert flash == before and flash.erases <= most


@pytest.mark.parametrize("size, changed, saves", [(1, 1, 20), (1000, 1, 10), (600, 600, 1)])
def test_the_erase_comes_as_a_game_starts(rig, size, changed, saves):
    flash, rng = install(rig), random.Random(1)
    for _ in range(40):
        save = rig.save.Save("mine", blob(size))
        erases = flash.erases
        for _ in range(saves):
            save.save({"data": rng.randbytes(changed)})
        assert flash.erases == erases
    assert 0 < flash.erases <= 20


@pytest.mark.parametrize(
    "file, games",
    [
        ("version2.nvm", [*stored_games(29), ("a", BEST, 0, {"best": 500})]),
        ("version3.nvm", [*stored_games(29), ("a", BEST, 0, {"best": 500})]),
        (
            "version2_large.nvm",
            [*stored_games(1), ("world", {"map": ("1500s", b"")}, 0, {"map": b"\2" * 1500})],
        ),
    ],
)
def test_stored_memories_load_and_outlast_new_saves(rig, file, games):
    stored = (HERE / "saves" / file).read_bytes()
    flash = install(rig, stored)
    for _ in range(2):
        for key, schema, offset, values in games:
            assert rig.save.Save(key, schema, offset=offset).load() == values
        newcomer = rig.save.Save("new", BEST)
        for best in range(200):
            newcomer.save({"best": best})
    assert b"PG\2" not in flash and flash[:576] == stored[:576]


def test_old_records_that_cannot_be_moved_still_load(rig):
    stored = bytearray((HERE / "saves" / "version2_large.nvm").read_bytes())
    stored[:832], stored[2368:3904] = b"x" * 832, b"x" * 1536  # all but the newest records
    flash = install(rig, bytes(stored))
    with pytest.raises(OSError, match="filled"):
        rig.save.Save("new", BEST).reset()
    for key, schema, offset, values in stored_games(1):
        assert rig.save.Save(key, schema, offset=offset).load() == values
    assert flash == stored


def test_stored_files_load(boot, tmp_path):
    (tmp_path / "picogame.sav").write_bytes((HERE / "saves" / "version2.sav").read_bytes())
    (tmp_path / "picogame_saves").mkdir()
    (tmp_path / "picogame_saves" / "d4cb5334.dc1").write_bytes(
        bytes.fromhex("504703dbe8fb900100000062657374004900f4010000")
    )
    rig = boot(without=CIRCUITPYTHON, **with_files(tmp_path))
    rig.save.Save("breakout", BEST).save({"best": 1})
    later = [("breakout", BEST, 0, {"best": 1}), ("a", BEST, 0, {"best": 500})]
    for key, schema, offset, values in stored_games(29)[1:] + later:
        assert rig.save.Save(key, schema, offset=offset).load() == values


def test_a_file_cut_at_any_byte_leaves_the_last_save(boot, tmp_path):
    save = boot(without=CIRCUITPYTHON, **with_files(tmp_path)).save.Save("a", BEST)
    for best in (4, 5, 6):
        save.save({"best": best})
    (newest,) = (tmp_path / "picogame_saves").glob("*1")
    for size in range(newest.stat().st_size):
        os.truncate(newest, size)
        assert save.load() == {"best": 5}
        save.save({"best": 7})
        assert save.load() == {"best": 7}


def test_a_new_save_takes_over_from_the_original_record(boot):
    save = boot(nvm=ORIGINAL).save.Save("a", BEST)
    assert save.load() == {"best": 500}
    save.save({"best": 600})
    assert save.load() == {"best": 600}


@pytest.mark.parametrize("at", range(len(ORIGINAL)))
def test_a_damaged_original_record_gives_defaults(boot, at):
    damaged = bytearray(ORIGINAL)
    damaged[at] ^= 4
    assert boot(nvm=bytes(damaged)).save.Save("a", BEST).load() == {"best": 0}


def test_original_fields_are_in_the_schemas_order(boot):
    rig = boot(nvm=bytes(9) + original(bytes((1, 2, 0))))
    assert rig.save.Save("a", {"z": ("B", 0), "a": ("H", 0)}, offset=9).load() == {"z": 1, "a": 2}


def test_a_board_loads_only_the_code_that_it_needs(rig):
    rig.save.Save("a", BEST).save({"best": 1})
    assert rig.save.Save("a", BEST).load() == {"best": 1}
    loaded = {name for name in rig.module("sys").modules if name.startswith("picogame_save")}
    assert loaded == {"picogame_save", "picogame_save_nvm"}
