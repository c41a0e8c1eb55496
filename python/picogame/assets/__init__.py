"""A game's source files as its assets. The converter loads only for what the cache lacks."""

from picogame.assets.catalog import AssetError
from picogame.assets.game import Assets
from picogame.assets.target import Target

__all__ = ["AssetError", "Assets", "Target"]
