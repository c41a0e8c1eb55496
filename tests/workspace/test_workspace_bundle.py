"""Which files go to the board."""

import pytest
from picogame.workspace.bundle import Bundle

LIBRARIES = {
    "lib/picogame_a.py": b"def f():\n  import picogame_b\nif TYPE_CHECKING:\n  import picogame_c\n",
    "lib/picogame_b.py": b"import picogame_a\n",
    "lib/picogame_c.py": b"",
}
NOT_FOR_A_BOARD = [
    *("id_rsa", "id_ed25519.pub", "secrets.json", "server.pem", "credentials.txt", ".env"),
    *("main.py~", "main.py.bak", "build.sh", "Makefile", "font.ttf", "art/hero.png", "README.md"),
    *("art/world.ldtk", "art/Thumbs.db", "song.aup3", "boot_out.txt", "picogame-backup/1/a.wav"),
    *(".git/HEAD", "env/pyvenv.cfg", "env/a.dat", "tests/a.bin", "test_game.py", "art/hero.json"),
]


@pytest.fixture
def places(write, tmp_path):
    def run(files, game=""):
        bundle = Bundle(write(tmp_path / "game", files) / game)
        bundle.link(LIBRARIES)
        return {*bundle.modules, *bundle.data} - {bundle.program}

    return run


def test_imports_are_followed_through_functions_packages_and_lib(places):
    needed = {
        "levels/__init__.py": "from . import one\n",
        "levels/one.py": "from .shared import X\n",
        "levels/shared.py": "import picogame_a\n",
        "levels/two.py": "",
        "lib/driver.mpy": "",
    }
    others = {"main.py": "import time, driver\nfrom levels import two\n", "levels/old.py": ""}
    assert places(needed | others) == {*needed, "lib/picogame_a.py", "lib/picogame_b.py"}


@pytest.mark.parametrize("place", ["picogame_a.py", "lib/picogame_a.py"])
def test_games_own_copy_of_a_library_wins(place, places):
    assert places({"code.py": "import picogame_a", place: ""}) == {place}


@pytest.mark.parametrize("game", ["", "code.py"])
@pytest.mark.parametrize(
    ("source", "reached"),
    [
        ("__import__('level%d' % n)", {"level1.py"}),
        ("__import__(f'worlds.{name}')", {"worlds/sea.py"}),
        ("import sys; sys.path.append('worlds'); import sea", {"level1.py", "worlds/sea.py"}),
        ("open(f'title{n}.bmp')", {"title1.bmp"}),
        ("open(name + '.bmp')", {"title1.bmp"}),
        ("open('/title1.bmp')", {"title1.bmp"}),
        ("open('maps/{}'.format(name))", {"maps/a.lvl"}),
        ("ROOT = '/maps'\nopen(ROOT + '/' + name)", {"maps/a.lvl"}),
        ("os.listdir('maps')", {"maps/a.lvl"}),
        ("open('index.json')", {"index.json", "maps/a.lvl"}),
        ("A = '../outside', 'x' * 999, '\\0', 'Score: %d', 'Go on.'", set()),
    ],
)
def test_what_the_code_can_reach_goes(source, reached, game, places):
    files = ["level1.py", "worlds/sea.py", "title1.bmp", "maps/a.lvl", "maps/a.tmx", "tax.txt"]
    files = dict.fromkeys([*files, "boot.py"], "") | {"index.json": '["maps/a.lvl"]'}
    assert places(files | {"code.py": source}, game) == {"boot.py", *reached}


def test_sounds_go_with_a_folder_but_not_with_a_single_program(places):
    files = {"main.py": "", "music/a.wav": ""}
    assert (places(files), places(files, "main.py")) == ({"music/a.wav"}, set())


@pytest.mark.parametrize("source", ["", "os.listdir(); open(name + '.json'); __import__(name)"])
def test_private_and_editors_files_stay(source, places):
    files = dict.fromkeys([*NOT_FOR_A_BOARD, "secrets.py"], '"meta"')
    assert places(files | {"code.py": source}) == set()


def test_private_file_goes_if_the_game_names_it(places):
    files = {"code.py": "import secrets; open('token.txt')", "secrets.py": "", "token.txt": ""}
    assert places(files) == {"secrets.py", "token.txt"}


def test_linked_folder_goes_if_the_game_names_it(places, write, tmp_path):
    game = write(tmp_path / "game", {"code.py": "open('levels/%d.bin' % 1); f('loop')"})
    shared = write(tmp_path / "shared", {"1.bin": ""})
    for name, target in ("levels", shared), ("other", shared), ("loop", game):
        (game / name).symlink_to(target)
    assert places({}) == {"levels/1.bin"}
    assert Bundle(game).left_out() == ["other"]


def test_what_someone_might_miss_is_named(deploy):
    files = dict.fromkeys(["old.py", "notes.txt", "id_rsa", "README.md", "art/a.png"], "")
    said = deploy(files | {"main.py": "open('../shared/a.bin')"})
    assert "private: id_rsa, notes.txt, old.py, ../shared/a.bin\n" in said


@pytest.mark.parametrize("source", ["open('gfx/' + name)", "import os\nos.listdir('gfx')"])
def test_folder_of_pictures_goes_or_is_named(source, write, tmp_path):
    files = {"main.py": source, "gfx/a.bmp": "", "gfx/b.png": "", "gfx/wifi_password.txt": ""}
    bundle = Bundle(write(tmp_path / "game", files))
    assert list(bundle.data) == ["gfx/a.bmp"]
    assert bundle.left_out() == ["gfx/b.png", "gfx/wifi_password.txt"]


def test_data_gets_the_case_that_the_code_uses(write, tmp_path):
    bundle = Bundle(write(tmp_path / "game", {"main.py": "open('Level.TXT')", "level.txt": ""}))
    assert bundle.data == {"Level.TXT": tmp_path / "game/level.txt"}
    assert not bundle.left_out()


def test_write_with_named_arguments_is_seen(write, tmp_path):
    bundle = Bundle(write(tmp_path, {"main.py": "open(mode='w', file='best.txt')"}))
    assert bundle.references.written == {"best.txt"}


@pytest.mark.parametrize(
    ("files", "place"),
    [
        ({"main.py": "open('Maps/%d.txt' % n)", "maps/1.txt": ""}, "Maps/1.txt"),
        ({"main.py": r"open('maps\\a.txt')", "maps/a.txt": ""}, "maps/a.txt"),
        ({"main.py": "open('i.json')", "i.json": r'["a\/\u017e.lvl"]', "a/ž.lvl": ""}, "a/ž.lvl"),
        (
            {"main.py": "for n in ['test_level']: __import__(n)", "test_level.py": ""},
            "test_level.py",
        ),
    ],
)
def test_file_goes_however_the_game_spells_it(files, place, write, tmp_path):
    bundle = Bundle(write(tmp_path / "game", files))
    assert place in {*bundle.data, *bundle.modules}
