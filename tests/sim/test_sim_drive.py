import errno

import pytest

IMPORTS = "import builtins, io, os, shutil, sqlite3\nfrom pathlib import Path\n"


@pytest.fixture
def outside(tmp_path, program):
    """A folder beside the game's, into which the game's has links."""
    folder = tmp_path / "outside"
    (folder / "empty").mkdir(parents=True)
    (folder / "keep").write_text("keep")
    game = program("mine", "mine", "").parent
    (game / "folder_link").symlink_to(folder)
    (game / "file_link").symlink_to(folder / "keep")
    (game / "dangling").symlink_to(folder / "new")
    return folder


def state(folder):
    return {
        path: (path.stat().st_mtime_ns, path.stat().st_mode, path.is_file() and path.read_text())
        for path in (folder, *folder.rglob("*"))
    }


@pytest.mark.parametrize("kind", ["str", "os.fsencode", "Path"])
@pytest.mark.parametrize(
    "way", ["{outside}", "../outside", "/../outside", "{game}/../outside", "folder_link"]
)
def test_no_call_changes_anything_outside(played, outside, way, kind):
    way = way.format(outside=outside, game=outside.with_name("game"))
    calls = [
        "open(at('keep'), 'w')",
        "open(file=at('keep'), mode='r+').write('lost')",
        "io.open(at('new'), 'a')",
        "builtins.open(at('new'), 'xb')",
        "exec('open(p, \"w\")', {'p': at('keep')})",
        "os.remove(at('keep'))",
        "os.unlink(at('keep'))",
        "os.rename(at('keep'), 'taken')",
        "os.rename('mine', at('keep'))",
        "os.replace('mine', at('keep'))",
        "os.mkdir(at('new'))",
        "os.makedirs(at('new/er'))",
        "os.rmdir(at('empty'))",
        "os.utime(at('keep'), (0, 0))",
        "os.truncate(at('keep'), 0)",
        "os.chmod(at('keep'), 0)",
        "Path(os.fsdecode(at('keep'))).write_text('lost')",
        "Path(os.fsdecode(at('keep'))).unlink()",
        "shutil.rmtree(at('empty'))",
        "shutil.copy('mine', at('keep'))",
        "sqlite3.connect(':memory:'); sqlite3.connect(at('scores')).execute('create table t(a)')",
        "os.chdir(at('')); open('keep', 'w')",
    ]
    before = state(outside)
    body = f"{IMPORTS}at = lambda name: {kind}({way!r} + '/' + name)\n"
    played(body + "".join(f"try: {call}\nexcept OSError: pass\n" for call in calls))
    assert state(outside) == before


@pytest.mark.parametrize("link", ["file_link", "dangling"])
def test_a_link_is_not_written_through_but_can_be_removed(played, outside, link):
    before = state(outside)
    with pytest.raises(OSError, match="only what is in its folder"):
        played(f"open({link!r}, 'w')")
    assert link not in played(f"import os\nos.remove({link!r})\nleft = os.listdir()")["left"]
    assert state(outside) == before


def test_only_what_is_linked_into_the_folder_can_be_read(played, outside):
    assert played("text = open('/file_link').read()")["text"] == "keep"
    with pytest.raises(FileNotFoundError):
        played(f"open({str(outside / 'keep')!r})")


def test_results_are_the_boards(played, program):
    program("", "Levels/One.txt").write_bytes("é\r\n".encode())
    body = """
        import os
        os.chdir("..")
        places = [os.getcwd()]
        os.chdir("Levels")
        places += os.getcwd(), os.listdir(), os.listdir(b"../.."), os.path.exists("/code.py")
        texts = open("one.TXT").read(), open(os.path.dirname(__file__) + "/Levels/One.txt").read()
        os.utime("One.txt", (0, 1_600_000_000))
        facts = tuple(os.stat("One.txt")), os.stat("/")[0], len(os.statvfs("/"))
    """
    seen = played(body)
    assert seen["places"] == ["/", "/Levels", ["One.txt"], ["Levels", "code.py"], True]
    assert seen["texts"] == ("é\r\n", "é\r\n")
    assert seen["facts"] == ((0x8000, 0, 0, 0, 0, 0, 4, *[1_600_000_000] * 3), 0x4000, 10)


def test_micropython_has_ilistdir(played, program):
    program("abc", "data/a", "")
    seen = played("import os\nfound = list(os.ilistdir('data'))", "oled")
    assert seen["found"] == [("a", 0x8000, 0, 3)]


@pytest.mark.parametrize(
    ("call", "code"),
    [
        ("open('/sd/log', 'w')", errno.ENOENT),
        ("open('/data')", errno.ENOENT),
        ("open('12:30.log', 'w')", errno.EINVAL),
        ("os.listdir('/data/a')", errno.ENOENT),
        ("os.mkdir('/')", errno.EEXIST),
        ("os.remove('/data')", errno.EISDIR),
        ("os.rmdir('/data')", errno.EACCES),
        ("os.rmdir('/data/a')", errno.ENOTDIR),
        ("os.rename('/', '/moved')", errno.EINVAL),
        ("os.rename('code.py', 'data')", errno.EISDIR),
    ],
)
def test_errors_are_the_boards(played, program, tmp_path, call, code):
    program("", "data/a")
    with pytest.raises(OSError) as caught:
        played(IMPORTS + call)
    assert caught.value.errno == code
    assert str(tmp_path) not in str(caught.value)


def test_a_file_left_open_is_written_when_the_run_ends(played, tmp_path):
    seen = played("log = open('log', 'w')\nlog.write('all')")
    assert ((tmp_path / "game" / "log").read_text(), seen["log"].closed) == ("all", True)
