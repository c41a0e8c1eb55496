"""Small named values that outlast the power: high scores, progress, options."""

import struct

import picogame_store

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any


class Save:
    """One game's values. `schema` is {name: (struct code, default)}.

    Each value is stored with its name and code, so a schema may gain, lose and widen fields.
    The same key with another `offset` is a separate save.
    """

    def __init__(
        self, key: "str | bytes", schema: "Mapping[str, tuple[str, Any]]", *, offset: int = 0
    ) -> None:
        self.schema = schema
        self.offset = offset
        self._key = key.encode() if isinstance(key, str) else bytes(key)
        capacity = len(picogame_store.memory())
        if not 0 <= offset <= capacity - self._plain_size():
            raise ValueError("the save does not fit at offset %d of %d bytes" % (offset, capacity))
        self._name = struct.pack("<H", offset) + self._key
        if picogame_store.size_of(self._name, self._encode({})) > capacity:
            raise ValueError("the save and its field names do not fit in %d bytes" % capacity)

    def defaults(self) -> "dict[str, Any]":
        return {name: field[1] for name, field in self.schema.items()}

    def load(self) -> "dict[str, Any]":
        """The stored values, with defaults for those that were never saved."""
        values = self.defaults()
        body = picogame_store.read(self._name)
        values.update(self._load_plain() if body is None else self._decode(body))
        return values

    def save(self, values: "Mapping[str, Any]") -> None:
        """Store the values. Missing names take their defaults, and unknown ones are ignored."""
        picogame_store.write(self._name, self._encode(values))

    def reset(self) -> None:
        self.save({})

    def _encode(self, values: "Mapping[str, Any]") -> bytes:
        body = b""
        for name in sorted(self.schema):
            code, default = self.schema[name]
            body += ("%s\0%s\0" % (name, code)).encode() + _pack(code, values.get(name, default))
        return body

    def _decode(self, body: bytes) -> "dict[str, Any]":
        values = {}
        while body:
            raw_name, raw_code, body = body.split(b"\0", 2)
            name, code = raw_name.decode(), raw_code.decode()
            value = _unpack(code, body, 0)
            body = body[struct.calcsize("<" + code) :]
            if name in self.schema:
                wanted, default = self.schema[name]
                values[name] = value if code == wanted else _converted(value, wanted, default)
        return values

    def _plain_size(self) -> int:
        return 8 + sum(struct.calcsize("<" + field[0]) for field in self.schema.values())

    def _load_plain(self) -> "dict[str, Any]":
        """Read a record as the original picogame writes it: bare values at `offset`."""
        digest = 0x811C9DC5  # FNV-1a
        for byte in self._key:
            digest = (digest ^ byte) * 0x01000193 & 0xFFFFFFFF
        record = bytes(picogame_store.memory()[self.offset : self.offset + self._plain_size()])
        values = {}
        if record[:7] == b"PG\1" + struct.pack("<I", digest) and (
            sum(record[:-1]) & 255 == record[-1]
        ):
            at = 7
            for name, field in self.schema.items():  # this dict's own order, on this interpreter
                values[name] = _unpack(field[0], record, at)
                at += struct.calcsize("<" + field[0])
        return values


def _pack(code: str, value: "Any") -> bytes:
    if isinstance(value, (tuple, list)):
        return struct.pack("<" + code, *value)
    return struct.pack("<" + code, value.encode() if isinstance(value, str) else value)


def _unpack(code: str, data: bytes, at: int) -> "Any":
    values = struct.unpack_from("<" + code, data, at)
    return values[0] if len(values) == 1 else values


def _converted(value: "Any", code: str, default: "Any") -> "Any":
    """A stored value whose field now has another code; the default if it cannot hold it."""
    try:
        result = _unpack(code, _pack(code, value), 0)
    except Exception:  # each interpreter raises its own kind
        return default
    return result if result == value or isinstance(value, (bytes, float)) else default
