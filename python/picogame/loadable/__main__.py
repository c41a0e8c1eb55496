"""Prints the compiler's switches for an image, given its interpreter and size."""

import sys

from picogame.loadable import Image

parts = Image(*sys.argv[1:]).parts
if parts is not None:
    print("-DPG_LEAN=1", *(f"-DPG_{part}=1" for part in sorted(parts)))
