"""The few calls that the converter makes of Pillow, which has no build for the browser on PyPI."""


class UnidentifiedImageError(OSError):
    pass


def on_the_desktop_only(work: str) -> Exception:
    from picogame.art.errors import ArtError  # which imports this package

    return ArtError(f"the playground cannot {work}, but picogame on a computer can")
