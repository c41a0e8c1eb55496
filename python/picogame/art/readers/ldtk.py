"""LDtk's projects."""

from picogame.art.job import Job
from picogame.art.ldtk_project import read_project
from picogame.art.model import Asset
from picogame.art.options import Options
from picogame.art.world import MapOptions, World

SUBJECT = "an LDtk project"
OPTIONS = (Options, MapOptions)


def read(job: Job) -> Asset:
    return World(job, read_project)
