"""Small named values that outlast the power: high scores, progress, options.

A save is a name (the offset in two bytes, then the key) and a body: for each field its name, a
zero, its struct code, a zero and its packed value. A store keeps bodies by name.
"""

import struct

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any


class Save:
    """One game's values. `schema` is {name: (struct code, default)}.

    Make it as the game starts, which is when flash memory is tidied. A later schema may gain,
    lose and widen fields. The same key with another `offset` is a separate save.
    """

    def __init__(
        self, key: "str | bytes", schema: "Mapping[str, tuple[str, Any]]", *, offset: int = 0
    ) -> None:
        self.schema = schema
        self.offset = offset
        key = key.encode() if isinstance(key, str) else bytes(key)
        if len(key) > 253:
            raise ValueError("the save's key is too long")
        self._store = _store()
        size = 8 + sum(struct.calcsize("<" + field[0]) for field in schema.values())
        if not 0 <= offset <= self._store.capacity() - size:
            raise ValueError("a save of %d bytes does not fit at offset %d" % (size, offset))
        self._name = struct.pack("<H", offset) + key
        try:
            self._store.prepare(self._name, len(self._encode({})))
        except MemoryError:
            pass  # tidying can wait, and load() needs far less

    def defaults(self) -> "dict[str, Any]":
        return {name: field[1] for name, field in self.schema.items()}

    def load(self) -> "dict[str, Any]":
        """The stored values, with defaults for those that were never saved."""
        values = self.defaults()
        body = self._store.read(self._name)
        if body is None:
            memory = self._store.old_memory()
            if memory:
                import picogame_save_old

                body = picogame_save_old.read(memory, self._name, self.schema)
        while body:
            name, code, body = body.split(b"\0", 2)
            name, code = name.decode(), code.decode()
            if name in values:
                items = struct.unpack_from("<" + code, body)
                if code != self.schema[name][0]:
                    import picogame_save_old

                    items = picogame_save_old.converted(items, *self.schema[name])
                values[name] = items[0] if len(items) == 1 else items
            body = body[struct.calcsize("<" + code) :]
        return values

    def save(self, values: "Mapping[str, Any]") -> None:
        """Store the values. Missing names take their defaults, and unknown ones are ignored.

        ValueError if a field cannot hold its value, OSError if there is no room: nothing changes.
        """
        self._store.write(self._name, self._encode(values))

    def reset(self) -> None:
        self.save({})

    def _encode(self, values: "Mapping[str, Any]") -> bytes:
        parts = []
        for name in sorted(self.schema):
            if not isinstance(name, str) or "\0" in name:
                raise ValueError("a field's name must be text, not %r" % (name,))
            code, default = self.schema[name]
            value = values.get(name, default)
            packed = _pack(code, _items(value))
            if packed is None:
                raise ValueError("the field %r, of code %r, cannot hold %r" % (name, code, value))
            parts += [("%s\0%s\0" % (name, code)).encode(), packed]
        return b"".join(parts)


def _store() -> "Any":
    if getattr(_builtin("microcontroller"), "nvm", None) is not None:
        import picogame_save_nvm

        return picogame_save_nvm
    if _builtin("machine"):
        import picogame_save_files

        return picogame_save_files
    raise RuntimeError("this board has no non-volatile memory to save in")


def _builtin(module: str) -> "Any":
    try:
        return __import__(module)
    except ImportError:
        return None


def _items(value: "Any") -> "tuple[Any, ...]":
    items = value if isinstance(value, (tuple, list)) else (value,)
    return tuple(item.encode() if isinstance(item, str) else item for item in items)


def _pack(code: str, items: "tuple[Any, ...]") -> "bytes | None":
    """None if the items would not come back: struct cuts strings, and on a board numbers too."""
    try:
        packed = struct.pack("<" + code, *items)
    except MemoryError:
        raise
    except Exception:  # each interpreter raises its own kinds
        return None
    stored = struct.unpack("<" + code, packed)
    for item, kept in zip(items, stored):
        if isinstance(kept, bytes):
            if any(bytes(item)[len(kept) :]):
                return None
        elif kept != item and not isinstance(kept, float):
            return None
    return packed if len(stored) == len(items) else None


if getattr(_builtin("microcontroller"), "nvm", None) is not None:
    _store()  # compiling takes 12 KB for a moment, which a game has now and may lack later
