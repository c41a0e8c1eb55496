"""PNG, BMP, GIF and JPEG files."""

from picogame.art.asset import picture_asset
from picogame.art.job import Job
from picogame.art.model import Asset
from picogame.art.options import Options

SUBJECT = "a picture"
OPTIONS = (Options,)


def read(job: Job) -> Asset:
    options = job.options(Options)
    return picture_asset(job.image(job.source, options), options, job)
