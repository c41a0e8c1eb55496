"""`fontio`."""

import picogame

BuiltinFont = type(picogame.FONT)
