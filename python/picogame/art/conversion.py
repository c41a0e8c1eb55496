"""One conversion, from the source file to the contents of every output file."""

import keyword
from collections.abc import Mapping
from pathlib import Path

from picogame.art.c_header import Header
from picogame.art.errors import ArtError, noting_inputs, reading
from picogame.art.job import Job
from picogame.art.model import Asset
from picogame.art.options import Options
from picogame.art.ownership import is_made_from, make_way, sealed
from picogame.art.preview import png
from picogame.art.python_module import Module
from picogame.art.readers import reader
from picogame.art.source_text import banner, identifier, name_checksum
from picogame.assets.kinds import KINDS, kind_of
from picogame.assets.target import Target
from picogame.files import replace_files

_TAKEN_NAMES = ("array", "board", "code", "gc", "main", "math", "picogame", "random", "time")


class Conversion:
    """Converts `source` in memory, or raises ArtError. Nothing is on disk until `save`."""

    def __init__(
        self,
        source: Path,
        output: Path | None = None,
        options: Options | Mapping[str, object] | None = None,
        preview: Path | None = None,
    ) -> None:
        self.source = source
        self.output = output or _default_output(source)
        if isinstance(options, Options):
            options = {name: getattr(options, name) for name in options.given()}
        is_header = self.output.suffix.lower() == ".h"
        job = Job(source, options or {}, Target("c") if is_header else Target())
        _check_outputs(self.output, preview, job)
        self._inputs = [source]
        with noting_inputs(self._inputs.append):
            asset = read_source(job)
        self.files: dict[Path, bytes] = {}
        writer = (Header if is_header else Module)(source, self.output.stem)
        if isinstance(writer, Header):
            asset.write_c(writer)
        else:
            asset.write_python(writer)
            self.files = {self.output.with_name(name): data for name, data in writer.files.items()}
        self.files[self.output] = writer.text().encode("ascii")
        if preview:
            self.files[preview] = png(asset.preview(), banner(source))
        self.summary, self.advice, self.warnings = asset.summary, asset.advice, job.warnings
        self.ram, self.flash = writer.ram, writer.flash

    def save(self, force: bool = False) -> None:
        """Unless forced, it replaces only what it made from the same source, if unedited."""
        try:
            for path in filter(Path.exists, self.files):
                if any(map(path.samefile, filter(Path.exists, self._inputs))):
                    raise ArtError(f"{path} is one of the source files: choose another name")
            backups = {} if force else make_way(self.files, self.source, self.output)
            self.files = sealed(self.files, self.source)
            replace_files(backups | self.files)
            for path in backups:
                self.warnings.append(f"{path} keeps the old file, in case you had edited it")
        except OSError as error:
            raise ArtError(
                f"cannot write {' or '.join(map(str, self.files))}: {error.strerror}"
            ) from error


def read_source(job: Job) -> Asset:
    """A file of no known kind goes by its suffix, or else as a picture, whose reader objects."""
    suffix = job.source.suffix.lower()
    alike = (kind for kind in reversed(KINDS) if suffix in kind.suffixes)
    if suffix == ".json" and not kind_of(job.source):
        with reading(job.source, "Aseprite sheet or map"):
            is_map = b'"layers"' in (text := job.source.read_bytes()) and b'"meta"' not in text
        alike = (kind for kind in alike if kind.is_map == is_map)
    kind = kind_of(job.source, job.given) or next(alike, None)
    module = reader(kind.reader if kind else "picture")
    with reading(job.source, module.SUBJECT.partition(" ")[2]):
        asset: Asset = module.read(job)
    job.refuse_unasked(module.SUBJECT)
    return asset


def _check_outputs(output: Path, preview: Path | None, job: Job) -> None:
    name = output.stem
    if preview and preview.suffix.lower() != ".png":
        raise ArtError(f"the preview {preview} must end in .png")
    if output.suffix != ".py" and output.suffix.lower() != ".h":
        raise ArtError(f"the output {output} must end in .py or .h")
    if output.suffix == ".py" and not _is_importable(name):
        job.warn(f"a game cannot import {name!r}: name it {_module_name(name)}.py with -o")


def _default_output(source: Path) -> Path:
    """A module beside the source. Names in other alphabets may need a checksum to differ."""
    plain = source.parent / f"{_module_name(source.stem)}.py"
    distinct = plain.with_stem(f"{plain.stem.rstrip('_')}_{name_checksum(source)}")
    with reading(plain, "module"):
        is_taken = plain.exists() and not is_made_from(plain, source)
        return distinct if not source.stem.isascii() and (is_taken or distinct.exists()) else plain


def _is_importable(name: str) -> bool:
    taken = keyword.iskeyword(name) or name in _TAKEN_NAMES
    return name.isascii() and name.isidentifier() and not taken


def _module_name(name: str) -> str:
    word = identifier(name)
    return word if _is_importable(word) else f"{word}_art"
