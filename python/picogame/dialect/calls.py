"""The arguments that CPython's functions take and a board's do not. Each was tried on both."""

import ast

from picogame.dialect.interpreter import Interpreter

# fmt: off
_BY_POSITION = (
    "bytearray", "bytes", "collections.deque", "collections.namedtuple", "int", "json.load",
    "json.loads", "pow", "round", "str", "sum", "zip", "bytearray.decode", "bytes.decode",
    "bytes.split", "dict.get", "str.encode", "str.replace", "str.rsplit", "str.split",
    "random.randint", "random.randrange", "random.seed", "random.uniform",
)
_POSITIONAL = (
    "base", "byteorder", "count", "default", "encoding", "length", "maxlen", "maxsplit", "ndigits",
    "sep", "start", "step", "stop",
)
# fmt: on
_JSON = ("separators",)
_OPEN = ("buffering", "encoding", "file", "mode")
_KEYWORDS = dict.fromkeys(_BY_POSITION, ()) | {
    "json.dump": _JSON,
    "json.dumps": _JSON,
    "open": _OPEN,
    "print": ("end", "file", "sep"),
}
_MICROPYTHON_KEYWORDS = _KEYWORDS | {"int.from_bytes": (), "int.to_bytes": ()}

# The fewest and the most arguments that each takes, and what to do about it.
_COUNTS = {
    "collections.deque": (2, 3, "needs a size: write `deque((), most_items)`"),
    "iter": (1, 1, "takes no sentinel: write the loop"),
    "str.center": (1, 1, "takes no character to fill with"),
}
_CIRCUITPYTHON_COUNTS = _COUNTS | {
    "next": (1, 1, "takes no default: catch StopIteration, or use a `for` loop"),
    "random.seed": (1, 1, "needs a number: give it one, or leave the call out"),
}


def refusal(called: str, call: ast.Call, interpreter: Interpreter) -> str:
    """Why the board refuses this call of the function with this dotted name, or ""."""
    python, is_circuitpython = interpreter.name, interpreter.is_circuitpython
    counts = _CIRCUITPYTHON_COUNTS if is_circuitpython else _COUNTS
    keywords = _KEYWORDS if is_circuitpython else _MICROPYTHON_KEYWORDS
    for keyword in call.keywords if called in keywords else ():
        if keyword.arg and keyword.arg not in keywords[called]:
            advice = ": give it by position" * (keyword.arg in _POSITIONAL)
            return f"{python}'s {called}() takes no `{keyword.arg}=`{advice}"
    if called in counts and not any(isinstance(each, ast.Starred) for each in call.args):
        fewest, most, lack = counts[called]
        if not (call.keywords or fewest <= len(call.args) <= most):
            return f"{python}'s {called}() {lack}"
    return ""
