"""Makes sources for commands.py, from a seed. `n` says how large."""

import json
import struct
import wave
from pathlib import Path

import numpy as np
from PIL import Image

TILE = 16


def _random() -> np.random.Generator:
    return np.random.default_rng(1)


def _art(width: int, height: int) -> Image.Image:
    """Blocks of 31 colours, some clear."""
    palette = _random().integers(0, 256, (32, 4), np.uint8) | np.array([0, 0, 0, 255], np.uint8)
    palette[0] = 0
    blocks = _random().integers(0, 32, (height // 2, width // 2))
    return Image.fromarray(palette[blocks.repeat(2, 0).repeat(2, 1)])


def _saved(picture: Image.Image, path: Path) -> Path:
    picture.save(path, compress_level=1)
    return path


def sheet(folder: Path, n: int) -> Path:
    return _saved(_art(n, n), folder / "sheet.png")


def photo(folder: Path, n: int) -> Path:
    coarse = Image.fromarray(_random().integers(0, 256, (24, 32, 3), np.uint8))
    return _saved(coarse.resize((n, n * 3 // 4), Image.Resampling.BICUBIC), folder / "photo.png")


def backdrop(folder: Path, n: int) -> Path:
    """A picture made of 64 tiles."""
    tiles = np.asarray(_art(TILE, 64 * TILE)).reshape(64, TILE, TILE, 4)
    cells = tiles[_random().integers(0, 64, (n // TILE, n // TILE))]
    return _saved(Image.fromarray(cells.swapaxes(1, 2).reshape(n, n, 4)), folder / "land.png")


def gif(folder: Path, n: int) -> Path:
    first, *rest = (_art(96, 96).convert("RGB").rotate(turn).quantize(32) for turn in range(n))
    first.save(folder / "walk.gif", save_all=True, append_images=rest, duration=80)
    return folder / "walk.gif"


def atlas(folder: Path, n: int) -> Path:
    """Aseprite's export of n frames, with a tag for every eight."""
    size = {"w": 32, "h": 32}
    frames = [
        {"filename": str(i), "frame": {"x": i % 64 * 32, "y": i // 64 * 32, **size}, "duration": 90}
        for i in range(n)
    ]
    tags = [{"name": f"tag{i}", "from": i, "to": i + 7} for i in range(0, n, 8)]
    _saved(_art(64 * 32, -(-n // 64) * 32), folder / "hero.png")
    document = {"frames": frames, "meta": {"image": "hero.png", "frameTags": tags}}
    (folder / "hero.json").write_text(json.dumps(document))
    return folder / "hero.json"


def _tmx(folder: Path, side: int, body: str) -> Path:
    sheet(folder, 12 * TILE)
    size = f'tilewidth="{TILE}" tileheight="{TILE}"'
    solid = '<tile id="1"><properties><property name="solid" value="true"/></properties></tile>'
    (folder / "level.tmx").write_text(
        f'<map orientation="orthogonal" width="{side}" height="{side}" {size}>'
        f'<tileset firstgid="1" name="t" {size}><image source="sheet.png"/>{solid}</tileset>'
        f"{body}</map>"
    )
    return folder / "level.tmx"


def tiled(folder: Path, n: int) -> Path:
    """Three layers of n by n cells."""
    layers = (
        f'<layer name="l{i}" width="{n}" height="{n}"><data encoding="csv">'
        f"{','.join(map(str, cells.tolist()))}</data></layer>"
        for i, cells in enumerate(_random().integers(0, 145, (3, n * n)))
    )
    return _tmx(folder, n, "".join(layers))


def objects(folder: Path, n: int) -> Path:
    things = (
        f'<object id="{i + 1}" name="thing" type="kind{i % 9}" x="{x}" y="{y}" width="16" '
        f'height="16" {f"gid={str(i % 50)!r}" if i % 2 else ""}/>'
        for i, (x, y) in enumerate(_random().integers(16, 100 * TILE, (n, 2)))
    )
    return _tmx(folder, 100, f'<objectgroup name="things">{"".join(things)}</objectgroup>')


def ldtk(folder: Path, n: int) -> Path:
    """n levels of 40 by 30 cells."""
    sheet(folder, 12 * TILE)
    levels = []
    for number, cells in enumerate(_random().integers(0, 144, (n, 1200)).tolist()):
        tiles = [
            {
                "t": t,
                "src": [t % 12 * TILE, t // 12 * TILE],
                "px": [i % 40 * TILE, i // 40 * TILE],
                "f": 0,
            }
            for i, t in enumerate(cells)
        ]
        layer = {"__identifier": "Ground", "__type": "Tiles", "layerDefUid": 1, "gridTiles": tiles}
        layer |= {"__cWid": 40, "__cHei": 30, "__gridSize": TILE, "__tilesetDefUid": 2}
        layer |= {"autoLayerTiles": [], "entityInstances": []}
        level = {
            "identifier": f"Level_{number}",
            "iid": str(number),
            "uid": number,
            "__bgColor": "#000000",
        }
        levels.append(level | {"pxWid": 40 * TILE, "pxHei": 30 * TILE, "layerInstances": [layer]})
    tileset = {"uid": 2, "identifier": "Tiles", "relPath": "sheet.png", "tileGridSize": TILE}
    defs = {"layers": [{"uid": 1}], "entities": [], "tilesets": [tileset]}
    document = {"jsonVersion": "1.5.3", "defs": defs, "levels": levels}
    (folder / "world.ldtk").write_text(json.dumps(document))
    return folder / "world.ldtk"


def font(folder: Path, n: int) -> Path:
    """n glyphs of 16 by 16."""
    text = "STARTFONT 2.1\nFONT t\nSIZE 16 72 72\nFONTBOUNDINGBOX 16 16 0 0\nSTARTPROPERTIES 5\n"
    text += 'CHARSET_REGISTRY "ISO10646"\nCHARSET_ENCODING "1"\nPIXEL_SIZE 16\n'
    text += f"FONT_ASCENT 16\nFONT_DESCENT 0\nENDPROPERTIES\nCHARS {n}\n"
    for i, rows in enumerate(_random().integers(0, 1 << 16, (n, 16))):
        text += f"STARTCHAR c{i}\nENCODING {33 + i}\nSWIDTH 1000 0\nDWIDTH 16 0\nBBX 16 16 0 0\n"
        text += "BITMAP\n" + "".join(f"{row:04X}\n" for row in rows) + "ENDCHAR\n"
    (folder / "letters.bdf").write_text(text + "ENDFONT\n")
    return folder / "letters.bdf"


def sound(folder: Path, n: int) -> Path:
    """n seconds, as on a CD."""
    with wave.open(str(folder / "noise.wav"), "wb") as file:
        file.setparams((2, 2, 44100, 0, "NONE", ""))
        file.writeframes(_random().integers(-9000, 9000, 2 * 44100 * n, np.int16).tobytes())
    return folder / "noise.wav"


def midi(folder: Path, n: int) -> Path:
    """n notes, in eight tracks."""
    data = struct.pack(">4sI3H", b"MThd", 6, 1, 8, 96)
    for channel, notes in enumerate(_random().integers((36, 12), (90, 96), (8, n // 8, 2))):
        on = 0x90 | channel
        body = b"".join(bytes([0, on, key, 90, length, on, key, 0]) for key, length in notes)
        data += b"MTrk" + struct.pack(">I", len(body)) + body
    (folder / "tune.mid").write_bytes(data)
    return folder / "tune.mid"


def song(folder: Path, n: int) -> Path:
    """n notes, in four lines."""
    lines = (
        f"{name}: " + " ".join(_random().choice(["C4", "E4", "G3", "A4", "D5"], n // 4))
        for name in ("square", "triangle", "saw", "pulse")
    )
    (folder / "tune.song").write_text("\n".join(lines))
    return folder / "tune.song"


def game(folder: Path, n: int) -> Path:
    """n modules of 200 lines, each with a picture, of which the game plays one."""
    for i in range(n):
        _saved(_art(32, 32).rotate(i), folder / f"art{i}.png")
        rules = (f"def rule{k}(x):\n    x += {k}\n    return x * {i}\n\n" for k in range(50))
        (folder / f"part{i}.py").write_text(f"import art{i}\n" + "".join(rules))
    loads = "".join(f"    if number == {i}:\n        import part{i}\n" for i in range(n))
    (folder / "code.py").write_text(
        f"import picogame_clock\nimport picogame_game\ndef load(number):\n{loads}load(0)\n"
        "scene, clock = picogame_game.setup()[0], picogame_clock.Clock(30)\n"
        "while True:\n    scene.refresh()\n    clock.tick()\n"
    )
    return folder
