import subprocess

import pytest
from picogame.sim import Game, watch


@pytest.fixture
def changed_after(program, monkeypatch):
    """Runs a game, and gives a function that tells whether --watch would start it again."""
    monkeypatch.setattr(watch, "_INTERVAL", 0)

    def play(body):
        with Game(program("import os, pathlib\n" + body, prelude="")) as game:
            game.step()
        return lambda: any(game.runtime.drive.watch.changed() for _ in range(2))

    return play


@pytest.mark.parametrize(
    ("body", "saved"),
    [
        ("open('level.json').read()", "level.json"),
        ("open('/.hidden/MAP', 'rb').read()", ".hidden/MAP"),
        ("open('link').read()", "../shared"),
        ("pathlib.Path('level.json').read_text()", "level.json"),
        ("import helper", "lib/helper.py"),
        ("import helper", "helper.py"),
        ("os.listdir('/')", "level2.json"),
        ("try: open('absent')\nexcept OSError: pass", "absent"),
        ("try: import absent\nexcept ImportError: pass", "absent.py"),
    ],
)
def test_what_the_game_reads_is_watched(program, changed_after, body, saved):
    for name in "level.json", ".hidden/MAP", "lib/helper.py", "../shared":
        path = program("1", name, "")
    path.parents[1].joinpath("link").symlink_to(path)
    changed = changed_after(body)
    program("1", "notes.txt~", "")
    assert not changed()
    program("22", saved, "")
    assert changed()


@pytest.mark.parametrize(
    "write",
    [
        "open('best.bin', 'a').write('2')",
        "pathlib.Path('best.bin').write_text('22')",
        "open('draft', 'w').close(); os.rename('draft', 'best.bin')",
        "os.remove('best.bin')",
        "os.mkdir('saves'); open('saves/new.py', 'w')",
        "os.rename('slots', 'old')",
    ],
)
def test_what_the_game_writes_is_not(program, changed_after, write):
    program("1", "best.bin", "")
    program("1", "slots/a", "")
    assert not changed_after(f"open('best.bin'), open('slots/a'), os.listdir()\n{write}")()


def test_the_command_starts_again_after_each_save(program, command):
    outputs = "--screenshot", "game/shot.png", "--record", "game/run.json"
    line = [*command, "run", "--headless", "--watch", *outputs, program("1 / 0")]
    with subprocess.Popen(line, stderr=subprocess.PIPE, text=True) as process:
        try:
            for name, text, answer in (
                ("code.py", "raise SystemExit(open('level').read())", "FileNotFoundError"),
                ("level", "mended", "mended"),
                ("settings.toml", "half =", "settings.toml"),
                ("settings.toml", "half = 1", "mended"),
            ):
                assert any("waiting for a change" in said for said in process.stderr)
                program(text, name, "")
                lines = iter(process.stderr.readline, "picogame: waiting for a change\n")
                assert any(answer in said for said in lines)
        finally:
            process.terminate()
