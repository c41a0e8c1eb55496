"""Aseprite's sprite sheets."""

from picogame.art import aseprite
from picogame.art.asset import picture_asset
from picogame.art.errors import ArtError, reading
from picogame.art.job import Job
from picogame.art.model import Asset
from picogame.art.options import Options
from picogame.art.tiled_file import parse_json

SUBJECT = "an Aseprite sheet"
OPTIONS = (Options,)


def read(job: Job) -> Asset:
    source, options = job.source, job.options(Options)
    if source.suffix.lower() != ".json":
        raise ArtError(f"export {source} from Aseprite as a sprite sheet with JSON data first")
    with reading(source, "Aseprite sheet or Tiled map"):
        document = parse_json(source.read_bytes())
        sheet = job.image(aseprite.sheet_path(source, document), options)
        picture = aseprite.unpack(sheet, document, job.warn)
    return picture_asset(picture, options, job)
