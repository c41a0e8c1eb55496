"""Ends a game at its 40th frame, and prints the free heap and its largest block."""

import gc

frames = 0


def report() -> None:
    gc.collect()
    free = gc.mem_free()  # type: ignore[attr-defined]
    gc.disable()  # or each failure would collect again
    for size in range(free, 0, -1024):  # downwards, as a request that succeeds changes the heap
        try:
            bytearray(size)
            break
        except MemoryError:
            pass
    gc.enable()
    print("heap", free, size)


def frame() -> None:
    global frames
    frames += 1
    if frames == 40:
        report()
        raise KeyboardInterrupt  # after SystemExit, MicroPython would start again
