"""What a conversion may replace."""

import codecs
import shutil
from pathlib import Path

import pytest
from PIL import Image
from PIL.PngImagePlugin import PngInfo

OUTPUTS = ["-o out/x.py", "-o out/x.h", "-o out/x.py --split", "-o out/x.py --preview out/x.png"]


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    for folder in ("a", "b", "out"):
        (tmp_path / "project" / folder).mkdir(parents=True)
    monkeypatch.chdir(tmp_path / "project")
    return tmp_path / "project"


def paint(path, corner):
    """The same size and colours each time, so that a split module's text stays the same."""
    picture = Image.new("L", (4, 4))
    picture.putpixel((corner, 3), 200)
    picture.save(path)
    return path


def outputs():
    return {path.name: path.read_bytes() for path in Path("out").iterdir()}


@pytest.mark.parametrize("flags", OUTPUTS)
def test_a_namesake_in_another_folder_is_another_source(flags, cli):
    cli(paint("a/x.png", 0), *flags.split())
    before = outputs()
    assert "a x.png in another folder" in cli(paint("b/x.png", 1), *flags.split()).output
    assert outputs() == before
    assert cli("b/x.png", *flags.split(), "--force").exit_code == 0
    assert cli(paint("b/x.png", 2), *flags.split()).exit_code == 0


@pytest.mark.parametrize(
    ("flags", "name", "edit"),
    [
        (OUTPUTS[0], "x.py", lambda data: data + b"HITBOX = (1, 1, 2, 2)\n"),
        (OUTPUTS[0], "x.py", lambda data: data.replace(b"0x0000", b"0x00F8")),
        (OUTPUTS[0], "x.py", lambda data: data.replace(b"\n", b" mine\n", 1) + b"# too\n"),
        (OUTPUTS[1], "x.h", lambda data: data.replace(b"static const", b"static")),
        (OUTPUTS[2], "x.bin", lambda data: b"\1" + data[1:]),
    ],
)
@pytest.mark.parametrize("corner", [0, 1])
def test_an_edited_file_stays(flags, name, edit, corner, cli):
    cli(paint("a/x.png", 0), *flags.split())
    Path("out", name).write_bytes(edit(outputs()[name]))
    before = outputs()
    assert cli(paint("a/x.png", corner), *flags.split()).exit_code == 1
    assert outputs() == before


def test_a_preview_that_was_painted_on_stays(cli):
    cli(paint("a/x.png", 0), *OUTPUTS[3].split())
    with Image.open("out/x.png") as preview:
        notes = PngInfo()
        notes.add_text("Comment", preview.info["Comment"])
    Image.new("RGB", (4, 4), "red").save("out/x.png", pnginfo=notes)
    assert "x.png has been edited" in cli(paint("a/x.png", 1), *OUTPUTS[3].split()).output


@pytest.mark.parametrize("flags", OUTPUTS)
def test_a_project_may_move_and_change_its_line_ends(flags, cli, project, monkeypatch):
    cli(paint(project / "a/x.png", 0), *flags.split())
    before = outputs()
    assert not any(project.name.encode() in data for data in before.values())
    monkeypatch.chdir(shutil.copytree(project, project.parent / "deeper" / "clone"))
    assert cli("a/x.png", *flags.split()).exit_code == 0 and outputs() == before
    for path in *Path("out").glob("*.py"), *Path("out").glob("*.h"):
        path.write_bytes(codecs.BOM_UTF8 + path.read_bytes().replace(b"\n", b"\r\n"))
    assert cli(paint("out/../a/x.png", 1), *flags.split()).exit_code == 0
    assert outputs().keys() == before.keys() and outputs() != before


def test_a_source_that_moved_unchanged_is_followed(cli):
    cli(paint("a/x.png", 0), "-o", "x.py")
    assert cli(Path("a/x.png").rename("b/x.png"), "-o", "x.py").exit_code == 0
    assert cli(paint("b/x.png", 1), "-o", "x.py").exit_code == 0


def test_a_module_from_before_seals_is_replaced_and_kept(cli, samples):
    stored = (samples.with_name("stored") / "level_v1.py").read_bytes()
    for backup in ("x.py.bak", "x.py.1.bak"):
        Path("out/x.py").write_bytes(edited := stored + f"# {backup}\n".encode())
        result = cli(samples / "level.tmx", "-o", "out/x.py")
        assert result.exit_code == 0 and backup in result.output
        assert outputs()[backup] == edited != outputs()["x.py"]
    unsealed = stored.partition(b"\n")[0] + b"\n" + outputs()["x.py"].partition(b"\n")[2]
    Path("out/x.py").write_bytes(unsealed)  # it says the same, so it needs no backup
    assert cli(samples / "level.tmx", "-o", "out/x.py").exit_code == 0
    assert len(outputs()) == 3
