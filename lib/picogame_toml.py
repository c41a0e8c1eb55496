"""Reads settings.toml for MicroPython: the lines KEY = VALUE above the first table."""

_ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}


def read(path: str) -> "dict[str, str]":
    values = {}
    with open(path, "rb") as file:
        data = file.read()
    if b"\0" in data:
        raise ValueError("save %s as UTF-8 text" % path)
    for number, raw in enumerate(data.replace(b"\xef\xbb\xbf", b"").split(b"\n"), 1):
        raw = raw.strip()
        if raw.startswith(b"["):
            break
        if raw and not raw.startswith(b"#"):
            try:
                key, value = raw.decode().split("=", 1)
                values[key.strip().strip('"')] = _value(value.strip())
            except (ValueError, IndexError):
                if raw.startswith(b"PICOGAME_"):  # other lines are other programs' business
                    raise ValueError('%s, line %d: write KEY = "text"' % (path, number))
    return values


def _value(text: str) -> str:
    if text[0] == "'":
        return text[1 : text.index("'", 1)]
    if text[0] != '"':
        return text.split("#")[0].strip().replace("_", "")
    value, at = "", 1
    while text[at] != '"':
        escaped = text[at] == "\\"
        at += escaped
        value += _ESCAPES.get(text[at], text[at]) if escaped else text[at]
        at += 1
    return value
