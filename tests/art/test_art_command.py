"""The command's manners: refusals, names and what it overwrites."""

import ast
import runpy
import shutil
import struct
import zlib

import pytest


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("truncated.png", "truncated"),
        ("missing.png", "No such file"),
        ("expected", "directory"),
        ("../conftest.py", "not a PNG"),
        ("soft_alpha.png --tile 8", "16x16"),
        ("soft_alpha.png --tile 0x8", "16x16"),
        ("soft_alpha.png --tile 32x8", "32x8 tile does not fit"),
        ("soft_alpha.png --tile 8x8 --frames 3", "only 2 tiles"),
        ("soft_alpha.png --frames 0", "--frames"),
        ("soft_alpha.png --frames 3", "3 equal frames"),
        ("soft_alpha.png --margin 1", "--tile"),
        ("soft_alpha.png --dedup", "--tile"),
        ("soft_alpha.png --transparent-index 0", "indexed"),
        ("soft_alpha.png --keep-palette", "indexed"),
        ("soft_alpha.png --transparent-color pinkish", "not a colour"),
        ("soft_alpha.png --format rgb565 --colors 8", "--colors does not go with"),
        ("soft_alpha.png --rle --frames 2", "one frame"),
        ("soft_alpha.png --preview out.txt", ".png"),
        ("bmp_4bit.bmp --transparent-index 99", "ends at 15"),
        ("bmp_4bit.bmp --keep-palette --format mono", "index 15 does not fit"),
        ("colours_400.png --rle", "--format pal8"),
        ("colours_400.png --map", "400 colours"),
        ("walk.gif --tile 4x4", "animation"),
        ("level.tmx --dither --split", "--split does not go with"),
    ],
)
def test_bad_input_gets_one_line(arguments, cause, refused, samples):
    name, *flags = arguments.split()
    assert cause in refused(samples / name, *flags)


@pytest.mark.parametrize("name", ["walk.gif", "bmp_rle4.bmp", "interlaced.png", "level.tmx"])
def test_file_cut_anywhere_gives_no_traceback(name, cli, samples, tmp_path):
    shutil.copy(samples / "sheet_margin2_spacing1.png", tmp_path)
    data = (samples / name).read_bytes()
    for size in range(0, len(data), 11):
        (tmp_path / name).write_bytes(data[:size])
        result = cli(tmp_path / name)
        assert result.exit_code == 0 or len(result.output.splitlines()) == 1


@pytest.mark.parametrize(("width", "height"), [(8193, 8192), (70000, 1), (60000, 60000)])
def test_huge_picture_is_refused_from_its_header(width, height, refused, samples, tmp_path):
    data = bytearray((samples / "soft_alpha.png").read_bytes())
    data[16:24] = struct.pack(">2I", width, height)
    data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    (tmp_path / "huge.png").write_bytes(data)
    assert "too large" in refused(tmp_path / "huge.png")


def test_output_stays_when_the_preview_cannot_be_written(refused, samples, tmp_path):
    (tmp_path / "taken.png").mkdir()
    assert "cannot write" in refused(samples / "walk.gif", "--preview", tmp_path / "taken.png")


def test_preview_never_replaces_the_source(refused, save):
    source = save([[0]])
    assert "source" in refused(source, "--preview", source)


@pytest.mark.parametrize(
    ("name", "module"),
    [
        ("2 player", "art_2_player"),
        ("žába", "zaba"),
        ("class", "class_art"),
        ("code", "code_art"),
        ('a"\nimport os\n#', "a_import_os_"),
        ("coding: utf-7", "coding_utf_7"),
    ],
)
def test_any_name_gives_an_importable_module(name, module, cli, save, tmp_path):
    assert cli(save([[0]], f"{name}.png")).exit_code == 0
    tree = ast.parse((tmp_path / f"{module}.py").read_bytes())
    assert not any(isinstance(node, ast.Import) for node in ast.walk(tree))


def test_output_that_cannot_be_imported_is_reported(convert, save):
    assert "art_2_player.py" in convert(save([[0]]), output="2 player.py").warnings[0]


def test_default_output_replaces_only_an_earlier_conversion(cli, save, tmp_path):
    source = save([[0]], "game.png")
    assert [cli(source).exit_code for _ in range(2)] == [0, 0]
    (tmp_path / "game.py").write_text("my game")
    assert "-o" in cli(source).output
    assert (tmp_path / "game.py").read_text() == "my game"


@pytest.mark.parametrize(
    ("name", "flags"),
    [
        ("level.bin", "--split"),
        ("main.py", "-o main.py"),
        ("level.h", "-o level.h"),
        ("photo.png", "--preview photo.png"),
    ],
)
def test_only_what_the_same_source_made_is_replaced(name, flags, cli, save, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    mine = save([[9]], "mine.png").read_bytes()
    (tmp_path / name).write_bytes(mine)
    source = save([[0]], "level.png")
    assert f"{name} was not made from level.png" in cli(source, *flags.split()).output
    assert (tmp_path / name).read_bytes() == mine
    assert not (tmp_path / "level.py").exists()

    assert cli(source, *flags.split(), "--force").exit_code == 0
    first = (tmp_path / name).read_bytes()
    assert cli(save([[0, 200]], "level.png"), *flags.split()).exit_code == 0
    assert mine != first != (tmp_path / name).read_bytes()
    assert cli(save([[0, 0, 99]], "level.bmp"), *flags.split()).exit_code == 1


def test_file_put_in_the_place_of_split_pixels_stays(cli, save, tmp_path):
    cli(save([[0]]), "--split")
    (tmp_path / "picture.bin").write_text("my level")
    assert cli(save([[0, 99]]), "--split").exit_code == 1
    assert (tmp_path / "picture.bin").read_text() == "my level"


@pytest.mark.parametrize("names", [("герой", "злыдь"), ("猫1", "犬1"), ("zaba", "žába")])
def test_names_that_are_alike_in_ascii_get_a_module_each(names, cli, save, tmp_path):
    for width in (1, 5):
        for extra, name in enumerate(names):
            assert cli(save([[0] * (width + extra)], f"{name}.png")).exit_code == 0
    assert sorted(runpy.run_path(str(path))["WIDTH"] for path in tmp_path.glob("*.py")) == [5, 6]


def test_banner_without_a_checksum_is_recognised(cli, save, tmp_path):
    (tmp_path / "zaba.py").write_bytes(b"# Written by picogame convert from zaba.png.\r\n")
    assert cli(save([[0]], "žába.png")).exit_code == 0
    assert "WIDTH = 1" in (tmp_path / "zaba.py").read_text()


def test_split_names_its_file_without_the_prefix(convert, samples, tmp_path):
    module = convert(samples / "walk.gif", "--split", output="pic_walk.py").module
    assert module.BIN == "walk.bin"
    assert module.data(f"{tmp_path}/") == convert(samples / "walk.gif").module.DATA
