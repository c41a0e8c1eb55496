"""The command's manners: refusals, names and what it overwrites."""

import ast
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
        ("hero.aseprite", "sprite sheet"),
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


def test_split_names_its_file_without_the_prefix(convert, samples, tmp_path):
    module = convert(samples / "walk.gif", "--split", output="pic_walk.py").module
    assert module.BIN == "walk.bin"
    assert module.data(f"{tmp_path}/") == convert(samples / "walk.gif").module.DATA
