"""Whether a game or its art can fit at all, judged without running anything."""

from collections.abc import Mapping

from picogame import boards
from picogame.findings import Finding
from picogame.sim.boards import simulated
from picogame.sim.memory.code import measure
from picogame.sim.memory.install import Install
from picogame.sim.memory.modules import cost_of
from picogame.sim.memory.space import Space, Step

_STRIP_ROWS = 2 * 8  # of the two strips that picogame_game.setup() makes


def estimate(
    sources: Mapping[str, str], board: boards.Board, install: Install, at_least: int = 0
) -> list[Finding]:
    """`sources` are modules that are sure to be imported, by their files' names.

    Only they (or `at_least` bytes), the engine and its strips are counted, so a game that passes
    may still be too large.
    """
    played = simulated(board)
    install = install.on(played)
    if not (room := install.heap(played)) or not sources:
        return []
    space, names = Space(*room), set[str]()
    heap = f"the {board.title or board.name} has {room[0]:,} ({install})"
    sizes = dict.fromkeys(sources, 0)
    for name, source in sources.items() if at_least < space.size else ():
        code = measure(source.encode())
        sizes[name], brief, block = cost_of(code, install, names)
        names |= code.names
        if not space.has_room(Step(None, install.engine_bytes, sizes[name] + brief, block)):
            need = install.engine_bytes + sizes[name] + brief + space.tables
            return [Finding(f"loading it takes {need:,} bytes of memory, but {heap}", name)]
    used = install.engine_bytes + 2 * played.width * _STRIP_ROWS
    used += max(sum(sizes.values()), at_least)
    if used <= space.size:
        return []
    text = f"a game with it needs at least {used + space.tables:,} bytes of memory, but {heap}"
    return [Finding(text, max(sizes, key=sizes.__getitem__))]
