"""The events of a MIDI file in order of time. It holds only a few bytes of each track."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any, BinaryIO

    # Time, track, status and two values. For a meta event these are its kind and its first bytes.
    Event = tuple[int, int, int, int, Any]

_MOST_TRACKS = 256
_NEVER = 0x3FFFFFFF


def events(
    file: "BinaryIO", step_us: int, tempo: "float | None" = None, ppqn: "int | None" = None
) -> "Iterator[Event]":
    """Times are in steps. `tempo` and `ppqn` replace the file's. Damage raises ValueError."""
    at = file.read(256).find(b"MThd")  # after the wrapping of an .rmi file
    file.seek(max(at, 0))
    header = file.read(14)
    if at < 0 or len(header) < 14:
        raise ValueError("it has no MIDI header")
    count = int.from_bytes(header[10:12], "big")
    if count > _MOST_TRACKS or (header[9] > 1 and count > 1):
        raise ValueError("save it as format 0, or as format 1 with up to 256 tracks")
    beat_us = int(60000000 / tempo) if tempo else 500000
    if header[12] & 0x80 and not (tempo or ppqn):  # ticks are parts of a film's frames
        frames = 256 - header[12]
        tempo, beat_us = 60, 1001000 if frames == 29 else 1000000
        ppqn = (frames + (frames == 29)) * header[13]
    step = step_us * (ppqn or int.from_bytes(header[12:], "big"))
    if not step:
        raise ValueError("its beat has no ticks")
    tracks: "list[Iterator[Event]]" = []
    while len(tracks) < count:
        file.seek(at)
        chunk = file.read(8)
        if len(chunk) < 8:
            raise ValueError("it is cut short")
        size = int.from_bytes(chunk[4:], "big")
        if chunk[:4] == b"MTrk":
            tracks.append(_track(_bytes(file, at + 8, size), len(tracks)))
        at += 8 + size
    heads = [next(track) for track in tracks]
    ticks = [head[0] for head in heads] + [_NEVER]
    now = last = 0
    owed = step // 2
    while (tick := min(ticks)) < _NEVER:
        _, number, status, first, second = heads[ticks.index(tick)]
        if tick > last:
            steps, owed = divmod(owed + (tick - last) * beat_us, step)
            now, last = now + steps, tick
        if status == 0xFF and first == 0x51 and not tempo:
            beat_us = int.from_bytes(second[:3], "big") or beat_us
        yield now, number, status, first, second
        head = heads[number] = next(tracks[number])
        ticks[number] = head[0]


def _bytes(file: "BinaryIO", at: int, size: int) -> "Iterator[int]":
    for start in range(0, min(size, _NEVER), 64):
        file.seek(at + start)
        piece = file.read(min(size - start, 64))
        yield from piece
        if len(piece) < min(size - start, 64):
            raise ValueError("it is cut short")


def _track(source: "Iterator[int]", number: int) -> "Iterator[Event]":
    """Its events at their ticks, and then one that never comes."""
    tick = running = 0
    try:
        for byte in source:
            tick += byte if byte < 0x80 else _number(source, byte)
            status = first = next(source)
            if tick >= _NEVER or (status < 0x80 and not running) or 0xF0 < status < 0xF7:
                raise ValueError("track %d is damaged" % (number + 1))
            if status >= 0xF0:
                kind = next(source) if status == 0xFF else 0
                data = bytearray()
                for _ in range(_number(source, next(source))):
                    byte = next(source)
                    if len(data) < 16:
                        data.append(byte)
                yield tick, number, status, kind, data
                if kind == 0x2F:
                    break
                continue
            if status >= 0x80:
                running, first = status, next(source)
            second = 0 if 0xC0 <= running < 0xE0 else next(source)
            yield tick, number, running, first & 0x7F, min(second, 0x7F)
    except StopIteration:
        raise ValueError("track %d ends inside an event" % (number + 1))
    yield _NEVER, number, 0, 0, 0


def _number(source: "Iterator[int]", byte: int) -> int:
    value = byte & 0x7F
    while byte & 0x80 and value < _NEVER:
        byte = next(source)
        value = value << 7 | byte & 0x7F
    return value
