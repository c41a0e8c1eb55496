"""Aseprite's own files, and the sprite sheets that it exports."""

from dataclasses import dataclass

from picogame.art.aseprite_file import read_drawing
from picogame.art.aseprite_sheet import read_sheet
from picogame.art.asset import picture_asset
from picogame.art.crop import Region, cropped
from picogame.art.drawing import check_names, flatten
from picogame.art.job import Job
from picogame.art.model import Asset
from picogame.art.options import Options, names, option, text
from picogame.art.picture import Picture


@dataclass(frozen=True)
class Parts:
    layer: tuple[str, ...] = option((), names, "Show only this layer or group.", "NAME")
    tag: tuple[str, ...] = option((), names, "Take only this tag's frames.", "NAME")
    slice: str | None = option(None, text, "Take only what is inside this slice.", "NAME")


@dataclass(frozen=True)
class SharedSheet:
    sprite: str | None = option(None, text, "Take one sprite from a sheet of several.", "NAME")


SUBJECT = "an Aseprite file"
OPTIONS = (Options, Region, Parts, SharedSheet)


def read(job: Job) -> Asset:
    source, options, parts = job.source, job.options(Options), job.options(Parts)
    if source.suffix.lower() == ".json":
        drawing = read_sheet(job, options, job.options(SharedSheet).sprite, parts.tag)
        picture = flatten(drawing, parts.layer, parts.tag, job.warn)
    else:
        drawing = read_drawing(source, source.read_bytes(), job.left_out)
        picture = flatten(drawing, parts.layer, parts.tag, job.warn)
        picture = job.keyed(picture, options, source.name)
    if parts.slice is not None:
        check_names("--slice", [parts.slice], picture.slices)
        boxes = [part.box if part else (0, 0, 0, 0) for part in picture.slices[parts.slice]]
        picture = cropped(picture, boxes)
    picture = job.options(Region).of(picture)
    is_cut = options.tile or options.empty_tile or (options.frames or 1) > 1
    if is_cut and len(picture.durations) == 1:
        if picture.slices:
            job.left_out("the slices of a picture that is cut into tiles")
        picture = Picture(picture.rgba, picture.indices, picture.palette)
    return picture_asset(picture, options, job)
