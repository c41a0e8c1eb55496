"""PNG, BMP, GIF and JPEG files."""

from picogame.art.asset import picture_asset
from picogame.art.crop import Region
from picogame.art.job import Job
from picogame.art.model import Asset
from picogame.art.options import Options

SUBJECT = "a picture"
OPTIONS = (Options, Region)


def read(job: Job) -> Asset:
    options = job.options(Options)
    picture = job.options(Region).of(job.image(job.source, options))
    return picture_asset(picture, options, job)
