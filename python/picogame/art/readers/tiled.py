"""Tiled's maps and worlds."""

from picogame.art.job import Job
from picogame.art.model import Asset
from picogame.art.options import Options
from picogame.art.tiled_map import read_map
from picogame.art.tiled_world import read_world
from picogame.art.world import MapOptions, World

SUBJECT = "a Tiled map"
OPTIONS = (Options, MapOptions)


def read(job: Job) -> Asset:
    if job.source.suffix.lower() == ".world":
        return World(job, read_world)
    return World(job, lambda path, sources: [read_map(path, sources)])
