"""Converts a source for the cache."""

import difflib
import os
import re
import zlib
from collections.abc import Callable
from pathlib import Path

from picogame.art.board_module import BoardModule
from picogame.art.c_header import Header
from picogame.art.conversion import read_source
from picogame.art.errors import ArtError, noting_inputs
from picogame.art.job import Job
from picogame.art.model import Asset
from picogame.art.readers import all_options
from picogame.assets import settings
from picogame.assets.catalog import AssetError
from picogame.assets.request import Made, Request


def make(
    root: Path, request: Request, note: Callable[[Path], None], characters: Callable[[], str]
) -> Made:
    """`note` is told of each input, which the result does not list yet."""
    asked: list[str] = []

    def noted_characters() -> str:
        asked.append(characters())
        return asked[0]

    def for_the_game(message: str) -> str:
        """With places for paths, and keys for flags."""
        message = message.replace(os.path.join(root, ""), "")
        return re.sub(r"(?<![\w-])--([a-z][a-z-]*)", lambda m: m[1].replace("-", "_"), message)

    _check_keys(request)
    job = Job(root / request.place, request.options, request.target, noted_characters)
    try:
        with noting_inputs(note):
            asset = read_source(job)
            files, ram = _written(asset, job, request)
    except ArtError as error:
        message = for_the_game(str(error))
        named = message if request.place in message else f"{request.place}: {message}"
        raise AssetError(named + f" (see {settings.FILE})" * ("--" in str(error))) from None
    warnings = [*map(for_the_game, job.warnings)]
    return Made(files, asset.summary, ram, warnings, {}, asked[0] if asked else None)


def _check_keys(request: Request) -> None:
    known = [*all_options(), settings.SOURCE, settings.IN_RAM] if request.options else []
    for key in (key for key in request.options if key not in known):
        near = difflib.get_close_matches(key, known, 1)
        cure = f"did you mean {near[0]}?" if near else f"choose from {', '.join(sorted(known))}"
        raise AssetError(f"{settings.FILE}: {request.place} has the unknown option {key}: {cure}")


def _written(asset: Asset, job: Job, request: Request) -> tuple[dict[str, bytes], int]:
    if request.form == "file":
        return {request.place: asset.as_file()}, 0
    if request.form == "header":
        mark = f"_{zlib.crc32(os.fsencode(request.place)):08X}"
        header = Header(job.source, request.name.rpartition(".")[2], mark)
        asset.write_c(header)
        return {request.name: header.text().encode("ascii")}, header.ram
    module = BoardModule(job.source, request.name, request.target)
    asset.write_python(module)
    return module.finished(), module.ram
