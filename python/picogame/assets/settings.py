"""Reads assets.toml, which has a table of options for each asset that needs any."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from picogame.assets.catalog import AssetError

FILE = "assets.toml"
SOURCE = "source"  # the key by which a table names its file
IN_RAM = "in_ram"  # and the one that chooses between RAM and flash for its bytes

Table = dict[str, Any]


def read_tables(root: Path) -> dict[str, Table]:
    if not (root / FILE).is_file():
        return {}
    if sys.version_info >= (3, 11):
        import tomllib
    else:
        import tomli as tomllib
    try:
        document = tomllib.loads((root / FILE).read_text("utf-8-sig"))
    except UnicodeError:
        raise AssetError(f"{FILE} must be saved as UTF-8") from None
    except (OSError, ValueError, RecursionError) as error:
        raise AssetError(f"{FILE}: {error}") from None
    for key, value in document.items():
        if not isinstance(value, dict):
            raise AssetError(f"{FILE}: {key} needs a heading with its asset's name, such as [hero]")
    return dict(_tables(document, ""))


def _tables(table: Table, name: str) -> Iterator[tuple[str, Table]]:
    """TOML nests [art.hero]."""
    own = {key.replace("-", "_"): v for key, v in table.items() if not isinstance(v, dict)}
    if own:
        yield name, own
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _tables(value, f"{name}.{key}" if name else key)
