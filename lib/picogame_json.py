"""Reads a JSON file piece by piece, so that it may be larger than the heap."""

import gc
import json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence
    from typing import Any

_CHUNK = 512


def head(path: str, want: "Sequence[str]") -> "dict[str, Any]":
    """Those of these top-level values that the file has."""
    found = {}
    with open(path, "rb") as file:
        reader = Reader(file, path)
        for key in reader.each("{"):
            if key in want:
                found[key] = reader.value()
                if len(found) == len(want):
                    break
    return found


def _paired(text: bytes) -> "bytes | str":
    """A board's json would make two characters of an escape such as an emoji's."""
    if b"\\ud" not in text and b"\\uD" not in text:
        return text
    import re

    def joined(pair: "Any") -> str:
        high, low = int(pair.group(1), 16), int(pair.group(2), 16)
        return chr(0x10000 + ((high & 1023) << 10 | low & 1023))

    return re.sub(r"\\u([dD][89abAB]..)\\u([dD]...)", joined, text.decode())


class Reader:
    """A cursor in a binary file. `at` is its place, and `name` is for messages."""

    def __init__(self, file: "Any", name: str, at: int = 0) -> None:
        self._file, self._name = file, name
        mark = b"" if at else file.read(3)
        if mark[:2] in (b"\xff\xfe", b"\xfe\xff"):
            raise ValueError("%s is in UTF-16: save it as UTF-8" % name)
        self.at = self._start = 3 if mark == b"\xef\xbb\xbf" else at
        self._bare = b""  # the chunk at _start, with its strings blanked out
        self._quoted = 0  # whether that ends in a string
        self._tidy = at  # where garbage was last collected

    def each(self, opener: str) -> "Iterator[Any]":
        """Enter an object or array, and give each key or None. A value left unread is skipped."""
        first = self._peek()
        if first == 110:  # null
            self._skip()
            return
        if first != ord(opener):
            raise self._error("has no " + opener)
        self.at += 1
        while self._peek() != first + 2:  # its closer
            key = self.value() if opener == "{" else None
            self._peek()
            start = self.at
            yield key
            if self.at == start:
                self._skip()
        self.at += 1

    def value(self, is_kept: bool = True) -> "Any":
        """Parse the next value."""
        self._peek()
        start = self.at
        self._skip()
        if is_kept and start - self._tidy > 2 * _CHUNK:
            gc.collect()  # or it lies beyond the garbage, and cuts the free heap in two
            self._tidy = start
        self._file.seek(start)
        try:
            return json.loads(_paired(self._file.read(self.at - start)))
        except ValueError:
            self.at = start
        raise self._error("is not valid JSON in UTF-8")

    def is_list(self) -> bool:
        return self._peek() == 91

    def is_small(self) -> bool:
        """Whether the next value is a flat object that ends within this chunk."""
        end = self._bare.find(b"}", self.at - self._start)
        return end > 0 and self._bare.count(b"{", self.at - self._start, end) == 1

    def _more(self) -> None:
        self.at = self._start = self._start + len(self._bare)
        self._file.seek(self.at)
        chunk = self._file.read(_CHUNK)
        if not chunk:
            raise self._error("ends too early")
        if b"\\" in chunk:
            chunk = chunk.replace(b"\\\\", b"__").replace(b'\\"', b"__")
            if chunk[-1] == 92:  # half of an escape
                chunk += b"_"
        parts = chunk.split(b'"')
        for i in range(1 - self._quoted, len(parts), 2):
            parts[i] = bytes(len(parts[i]))
        self._quoted ^= ~len(parts) & 1
        self._bare = b'"'.join(parts)

    def _peek(self) -> int:
        """The first byte of the next value or closer."""
        while True:
            bare = self._bare
            for i in range(self.at - self._start, len(bare)):
                byte = bare[i]
                if byte > 32 and byte != 44 and byte != 58:  # a comma or a colon
                    self.at = self._start + i
                    return byte
            self._more()

    def _skip(self) -> None:
        """Only the value's own kind of bracket is counted, and that by native code."""
        first = self._peek()
        if first in (93, 125):
            raise self._error("is not valid JSON")
        self.at += 1
        if first not in (34, 91, 123):  # a number or a word
            while True:
                if self.at == self._start + len(self._bare):
                    self._more()
                if self._bare[self.at - self._start] in (9, 10, 13, 32, 44, 93, 125):
                    return
                self.at += 1
        opener, closer = (b"\1", b'"') if first == 34 else (bytes((first,)), bytes((first + 2,)))
        depth = 1
        while depth:
            bare, start = self._bare, self.at - self._start
            end = bare.find(closer, start)
            depth += bare.count(opener, start, len(bare) if end < 0 else end)
            if end < 0:
                self._more()
            else:
                self.at = self._start + end + 1
                depth -= 1

    def _error(self, what: str) -> ValueError:
        return ValueError("%s %s at byte %d" % (self._name, what, self.at))
