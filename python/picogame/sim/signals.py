"""Lets a run that is told to end write its files first."""

import signal
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

_ENDINGS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK")


@contextmanager
def postponed() -> Iterator[Callable[[], int]]:
    """Gives a function for the exit status that a signal has asked for, or 0 while none has."""
    received: list[int] = []

    def receive(number: int, frame: object) -> None:
        if number == signal.SIGINT and received:
            raise KeyboardInterrupt  # the user will not wait
        received.append(number)

    with ExitStack() as stack:
        for number in signal.Signals:
            if number.name in _ENDINGS and signal.getsignal(number) != signal.SIG_IGN:
                stack.callback(signal.signal, number, signal.signal(number, receive))
        yield lambda: 128 + received[0] if received else 0
