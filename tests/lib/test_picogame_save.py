import random

import pytest
from picogame.sim import CIRCUITPYTHON

BEST = {"best": ("I", 0)}
ORIGINAL = bytes.fromhex("50 47 01 2c 29 0c e4 f4 01 00 00 d2")  # key "a", best 500
STORED = bytes.fromhex(
    "504702030e00f1ff4f030c1a0100000000006162657374004900f4010000"
)  # likewise, in version 2


class PowerCut(BaseException):
    pass


class Flash(bytearray):
    """Counts the writes that need an erase, and can lose power after `budget` bytes."""

    budget = None
    erases = 0

    def __setitem__(self, where, data):
        self.erases += set(self[where]) != {0xFF}
        written = data[: self.budget]
        super().__setitem__(slice(where.start, where.start + len(written)), written)
        if self.budget is not None:
            self.budget = None
            raise PowerCut


def install(rig, contents):
    rig.module("microcontroller").nvm = flash = Flash(contents)
    return flash


def test_round_trip_across_a_restart(boot):
    schema = {"best": ("I", 7), "name": ("4s", b"anon"), "x": ("f", 0.5), "pair": ("2b", (1, 2))}
    rig = boot()
    save = rig.save.Save("hra č. 1", schema)
    assert save.load() == save.defaults() == {"best": 7, "name": b"anon", "x": 0.5, "pair": (1, 2)}
    assert save.load() is not save.load()
    save.save({"best": 2**32 - 1, "name": "a\0b", "pair": [-1, 0], "unknown": 1})
    save = boot(nvm=bytes(rig.device.nvm)).save.Save("hra č. 1".encode(), schema)
    assert save.load() == {"best": 2**32 - 1, "name": b"a\0b\0", "x": 0.5, "pair": (-1, 0)}
    save.reset()
    assert save.load() == save.defaults()


def test_stored_records_still_load(boot):
    for nvm in (ORIGINAL, b"\xff" * 4000 + STORED):
        assert boot(nvm=nvm).save.Save("a", BEST).load() == {"best": 500}


@pytest.mark.parametrize("at", range(len(ORIGINAL)))
def test_a_damaged_original_record_gives_defaults(boot, at):
    damaged = bytearray(ORIGINAL)
    damaged[at] ^= 4
    assert boot(nvm=bytes(damaged)).save.Save("a", BEST).load() == {"best": 0}


def test_original_fields_are_in_the_schemas_order(boot):
    record = ORIGINAL[:7] + bytes((1, 2, 0))
    rig = boot(nvm=bytes(9) + record + bytes((sum(record) % 256,)))
    assert rig.save.Save("a", {"z": ("B", 0), "a": ("H", 0)}, offset=9).load() == {"z": 1, "a": 2}


@pytest.mark.parametrize("blank", [b"\xff", b"\0"])
def test_games_slots_and_other_data_keep_apart(rig, blank):
    flash = install(rig, ORIGINAL + blank * 2988 + ORIGINAL + blank * 1084)
    # The first two keys have the same FNV-1a hash.
    places = [("costarring", 0), ("liquid", 0), ("liquid", 64), ("", 4084)]
    saves = [rig.save.Save(key, BEST, offset=offset) for key, offset in places]
    for turn in range(50):
        for i, save in enumerate(saves):
            save.save({"best": 10 * turn + i})
    assert [save.load()["best"] for save in saves] == [490, 491, 492, 493]
    assert flash[:2048] == ORIGINAL + blank * 2036 and flash[3000:3012] == ORIGINAL


def test_a_new_save_takes_over_from_the_original_record(boot):
    save = boot(nvm=ORIGINAL).save.Save("a", BEST)
    save.save({"best": 600})
    assert save.load() == {"best": 600}


def test_the_schema_may_change(rig):
    old = {"best": ("H", 0), "gone": ("B", 0), "shrunk": ("H", 0)}
    rig.save.Save("a", old).save({"best": 500, "gone": 1, "shrunk": 300})
    new = {"added": ("B", 3), "shrunk": ("B", 9), "best": ("I", 0)}
    assert rig.save.Save("a", new).load() == {"added": 3, "shrunk": 9, "best": 500}


@pytest.mark.parametrize("start", [b"\xff" * 4096, bytes(4096), random.Random(1).randbytes(4096)])
def test_a_torn_write_leaves_the_last_good_save(rig, start):
    flash, rng = install(rig, start), random.Random(2)
    mine, other = rig.save.Save("mine", BEST), rig.save.Save("other", BEST)
    other.save({"best": 77})
    for turn in range(1, 200):
        last = mine.load()["best"]
        flash.budget = rng.choice([turn % 50, rng.randrange(2048)])
        with pytest.raises(PowerCut):
            mine.save({"best": turn})
        assert mine.load()["best"] in (last, turn) and other.load() == {"best": 77}
        if turn % 3:
            mine.save({"best": 1000 + turn})
            assert mine.load() == {"best": 1000 + turn}


def test_flash_is_seldom_erased(rig):
    flash = install(rig, b"\xff" * 4096)
    save = rig.save.Save("game", BEST)
    for best in range(200):
        save.save({"best": best})
    before = bytes(flash)
    save.save({"best": 199})
    assert flash == before and flash.erases <= 4


def test_a_bad_value_changes_nothing(rig):
    save = rig.save.Save("a", BEST)
    save.save({"best": 5})
    with pytest.raises(Exception, match="integer"):
        save.save({"best": None})
    assert save.load() == {"best": 5}


def test_a_large_save_and_a_full_memory(rig):
    big = rig.save.Save("big", {"map": ("3900s", b"")})
    for fill in (b"a", b"b"):
        big.save({"map": fill * 3900})
    with pytest.raises(OSError, match="filled"):
        rig.save.Save("late", {"map": ("200s", b"")}).reset()
    assert big.load() == {"map": b"b" * 3900}


@pytest.mark.parametrize("code, offset", [("I", -1), ("I", 4085), ("5000s", 0), ("4080s", 0)])
def test_what_does_not_fit_is_refused(rig, code, offset):
    with pytest.raises(ValueError, match="fit"):
        rig.save.Save("a", {"v": (code, 0 if code == "I" else b"")}, offset=offset)


def test_no_memory_is_a_runtime_error(rig):
    rig.module("microcontroller").nvm = None
    with pytest.raises(RuntimeError):
        rig.save.Save("a", BEST)


def test_micropython_saves_in_a_file(boot, tmp_path):
    for best in range(3):
        save = boot("oled", without=CIRCUITPYTHON, drive=tmp_path).save.Save("a", BEST)
        assert save.load() == {"best": best}
        save.save({"best": best + 1})
    assert [path.name for path in tmp_path.iterdir()] == ["picogame.sav"]
