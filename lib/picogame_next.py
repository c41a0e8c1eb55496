"""For picogame_launcher: runs a program after a soft reset, and then comes back.

CircuitPython has a call for that. MicroPython always starts main.py, which finds a note.
"""

import os
import sys

_NOTE = ".picogame-next"  # a line each for the program and its folder, or one for its error


def start(entry: str, folder: str) -> None:
    try:
        import supervisor

        set_next_code_file, reload = supervisor.set_next_code_file, supervisor.reload
    except (ImportError, AttributeError):
        if _is_micropython_board():
            _restart(entry + "\n" + folder)
        return
    set_next_code_file(
        entry, working_directory=folder, reload_on_success=True, reload_on_error=True
    )
    reload()


def resume() -> None:
    """On MicroPython, run the program that was asked for, if any. That ends in a reset."""
    note = _take(2)
    if not note:
        return
    home, error_text = os.getcwd(), ""
    try:
        os.chdir(note[1])
        execfile(note[0], __import__("__main__").__dict__)  # type: ignore[name-defined]  # noqa: F821
    except Exception as error:
        sys.print_exception(error)  # type: ignore[attr-defined]
        error_text = "%s: %s" % (type(error).__name__, error)
    finally:
        os.chdir(home)
    _restart(error_text.replace("\n", " "))


def last_error() -> str:
    """The last line of what ended the program before this one, if it failed."""
    try:
        import supervisor

        return str(supervisor.get_previous_traceback() or "").strip().split("\n")[-1]
    except (ImportError, AttributeError):
        return "".join(_take(1))


def _take(count: int) -> "list[str]":
    """The note, if it has so many lines. It is removed, so that a reset leads to the menu."""
    if not (_is_micropython_board() and _NOTE in os.listdir()):
        return []
    with open(_NOTE) as file:
        lines = file.read().split("\n")
    if len(lines) != count:
        return []
    os.remove(_NOTE)
    return lines


def _is_micropython_board() -> bool:
    return sys.implementation.name == "micropython" and sys.platform not in ("linux", "darwin")


def _restart(note: str) -> None:
    if note:
        with open(_NOTE, "w") as file:
            file.write(note)
    sys.exit()  # which is machine.soft_reset()
