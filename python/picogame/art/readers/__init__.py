"""One module for each kind of source in picogame.assets.kinds.

Each has `read(job) -> Asset`, `SUBJECT`, which names its kind in messages, and `OPTIONS`, the
dataclasses of its options.
"""

from dataclasses import Field, fields
from importlib import import_module
from pkgutil import iter_modules
from types import ModuleType
from typing import Any


def reader(name: str) -> ModuleType:
    return import_module(f"{__name__}.{name}")


def all_options() -> dict[str, Field[Any]]:
    """Those of every reader, with the pictures' first."""
    found: dict[str, Field[Any]] = {}
    for name in ("picture", *(module.name for module in iter_modules(__path__))):
        for options in reader(name).OPTIONS:
            found |= {field.name: field for field in fields(options) if field.name not in found}
    return found
