import json
import struct
import sys

import picogame as pg
import pytest
from picogame.sim import Game
from picogame.sim.restart import NextCode, supervisor_of
from PIL import Image

ACCENT = pg.rgb565(255, 200, 70)
MENU = "import picogame_launcher\nchosen = picogame_launcher.main()\n"


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        text = content if isinstance(content, str) else json.dumps(content)
        (folder / name).write_text(text, "utf-8")
    return folder


@pytest.fixture
def scan(boot, tmp_path):
    def run(files, *roots):
        return [vars(app) for app in boot(drive=write(tmp_path, files)).launcher.scan(*roots)]

    return run


def app(root, entry, title, **details):
    usual = {"icon": None, "author": "", "category": root.split("/")[0], "players": 1, "desc": ""}
    return {"root": root, "entry": entry, "title": title} | usual | details


def test_app_is_a_record(boot):
    assert vars(boot().launcher.App("x", "a.py", "A")) == app("x", "a.py", "A", category="")


def test_scan_sorts_by_title_and_skips_what_is_no_app(scan):
    files = ["games/b/code.py", "apps/C/code.py", "games/picogame_a.py", "games/other.py"]
    files += "games/empty/notes.txt", "games/.hidden/code.py", "else/d/code.py"
    assert scan(dict.fromkeys(files, "")) == [
        app("games", "picogame_a.py", "a"),
        app("games/b", "code.py", "b"),
        app("apps/C", "code.py", "C"),
    ]
    assert scan({}, ["else", "missing"]) == [app("else/d", "code.py", "d")]


def test_first_usable_description_counts(scan):
    names = "picogame.json", "metadata.json", "manifest.json", "game.json"
    files = {f"games/g/{name}": {"title": name, "name": name} for name in names}
    files["games/g/code.py"] = ""
    for name in names:
        assert scan(files) == [app("games/g", "code.py", name)]
        files[f"games/g/{name}"] = "{ not JSON"
    assert scan(files) == [app("games/g", "code.py", "g")]


def test_several_records_and_malformed_ones(scan):
    details = {"icon": "i.bmp", "author": "Ann", "category": "Toys", "players": 2, "desc": "Fun"}
    records = [{"title": "A", "entry": "a.py"} | details, 7, {"entry": 7}, {"players": "many"}]
    assert scan({"games/g/picogame.json": "\ufeff" + json.dumps({"apps": records})}) == [
        app("games/g", "a.py", "A", **details),
        app("games/g", "code.py", "g"),
    ]


def test_game_json_has_its_details_under_launcher(scan):
    game = {"levels": [], "name": "Q", "icon": "q.bmp", "launcher": {"players": "3", "desc": "D"}}
    assert scan({"games/g/game.json": game}) == [
        app("games/g", "code.py", "Q", icon="q.bmp", players=3, desc="D")
    ]


def bmp(depth, rows, palette=(), top_down=False, compression=0):
    """`rows` hold indices, or colours as 0xRRGGBB."""
    data = b""
    for row in rows if top_down else reversed(rows):
        if depth > 8:
            line = b"".join(value.to_bytes(depth // 8, "little") for value in row)
        else:
            bits = "".join(f"{value:0{depth}b}" for value in row) + "0" * (-len(row) * depth % 8)
            line = int(bits, 2).to_bytes(len(bits) // 8, "big")
        data += line + bytes(-len(line) % 4)
    size = len(rows[0]), -len(rows) if top_down else len(rows)
    info = struct.pack("<IiiHHI12xI4x", 40, *size, 1, depth, compression, len(palette))
    head = info + struct.pack(f"<{len(palette)}I", *palette)
    return b"BM" + struct.pack("<8xI", 14 + len(head)) + head + data


@pytest.mark.parametrize("top_down", [False, True])
@pytest.mark.parametrize("depth", [1, 4, 8, 24, 32])
def test_load_bmp_gives_an_opaque_picture(boot, tmp_path, depth, top_down):
    colors, indices = [0x000000, 0xFF8010], [[1, 0, 0, 1, 1, 0, 1, 0, 1], [0] * 8 + [1]]
    rows = indices if depth <= 8 else [[colors[i] for i in row] for row in indices]
    (tmp_path / "i.bmp").write_bytes(bmp(depth, rows, colors * (depth <= 8), top_down))
    rig = boot(drive=tmp_path)
    icon = rig.launcher.load_bmp("i.bmp")
    assert (icon.width, icon.height, icon.format, icon.transparent) == (9, 2, pg.RGB565, None)
    scene = rig.start(background=0xFFFF)
    scene.add(pg.Sprite(icon))
    scene.refresh()
    assert rig.pixels(0, 0, 9, 2) == [[i * pg.rgb565(255, 128, 16) for i in row] for row in indices]


def test_load_bmp_gives_none_for_all_else(boot, tmp_path):
    def plain(width, height):
        return bmp(8, [[0] * width] * height, [0])

    launcher = boot(drive=tmp_path).launcher
    bad = plain(129, 1), plain(1, 129), plain(97, 96), plain(4, 4)[:-1], plain(4, 4)[:20], b""
    for data in *bad, bmp(16, [[0]]), bmp(8, [[0]], [0], compression=1), b"XX" + plain(4, 4)[2:]:
        (tmp_path / "i.bmp").write_bytes(data)
        assert launcher.load_bmp("i.bmp") is None
    assert launcher.load_bmp("missing.bmp") is None
    (tmp_path / "i.bmp").write_bytes(plain(128, 72))
    assert launcher.load_bmp("i.bmp").width == 128


@pytest.fixture
def drive(tmp_path):
    return write(tmp_path, {"code.py": MENU} | {f"games/{n}/code.py": "" for n in "abcdefghijklmn"})


@pytest.mark.parametrize("board", ["picopad", "picosystem", "thumby-color", "thumby"])
@pytest.mark.parametrize(
    ("moves", "name"), [("", "a"), ("DOWN DOWN", "c"), ("UP", "n"), ("UP DOWN", "a")]
)
def test_a_starts_the_selection_which_wraps(drive, board, moves, name):
    with Game(drive, board) as game:
        for button in *moves.split(), "A":
            game.wait(0.2)
            assert game.picture().getcolors()[1:]
            game.press(button)
        state = supervisor_of(game)
        assert state.next_code == NextCode(f"/games/{name}/code.py", f"/games/{name}", True, True)
        assert state.is_reloading
        assert not game.running


def test_selection_has_its_icon_and_details(drive):
    Image.new("RGB", (32, 32), "red").save(drive / "games/b/icon.bmp")
    write(drive, {"games/b/metadata.json": {"icon": "icon.bmp", "desc": "A tale " * 9}})
    with Game(drive) as game:
        game.wait(0.2)
        before = game.picture()
        assert game.pixel(150, 40) == ACCENT
        game.press("DOWN")
        assert game.pixel(150, 60) == ACCENT
        assert game.pixel(240, 70) == pg.rgb565(255, 0, 0)
        details = 170, 165, 310, 200
        assert len(before.crop(details).getcolors()) < len(game.picture().crop(details).getcolors())


@pytest.mark.parametrize("start", ["del supervisor.set_next_code_file", "supervisor.reload = int"])
def test_app_is_returned_where_it_cannot_be_started(drive, start):
    write(drive, {"code.py": f"import supervisor\n{start}\n{MENU}"})
    with Game(drive, press="0.2:DOWN,0.5:A") as game:
        game.wait(1)
        assert game.globals["chosen"].title == "b"


def test_missing_entry_is_only_reported(drive, capsys):
    write(drive, {"games/a/picogame.json": {"entry": "gone.py"}})
    with Game(drive, press="0.2:A,0.5:DOWN,0.8:A") as game:
        game.wait(0.7)
        assert game.running
        assert capsys.readouterr().out == "/games/a/gone.py is missing\n"
        game.wait(0.5)
        assert supervisor_of(game).next_code.folder == "/games/b"


def test_given_apps_are_listed_in_their_order(drive):
    apps = "[L.App('/games/c', 'code.py', 'Z' * 99), L.App('games/a', 'code.py', 'A')]"
    write(drive, {"code.py": f"import picogame_launcher as L\nL.run({apps}, title='Mine')"})
    with Game(drive, press="0.2:A") as game:
        game.wait(1)
        assert supervisor_of(game).next_code.path == "/games/c/code.py"


def test_empty_list_takes_any_button(tmp_path):
    with Game(write(tmp_path, {"code.py": MENU}), press="0.2:A,0.4:DOWN") as game:
        game.wait(1)
        assert game.running


def test_engine_without_text_layers_shows_it_too(drive, monkeypatch):
    monkeypatch.delattr(pg, "Text")
    with Game(drive, press="0.2:DOWN") as game:
        game.wait(0.5)
        assert (game.pixel(150, 40) == ACCENT, game.pixel(150, 60) == ACCENT) == (False, True)
        assert "picogame_sans" not in sys.modules
