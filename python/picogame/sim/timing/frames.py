"""The work of one frame, and what it comes to in milliseconds."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from picogame.sim.timing.prices import Prices
from picogame.sim.timing.values import Work

USUAL_FPS = 30  # for a game without a Clock
_PAUSE_MS = 250  # a longer wait is no part of the frame rate
_MOST_SOUND = 0.9  # of the processor


class Drawn(NamedTuple):
    """A refresh, or a pg.render."""

    refreshed: bool
    sent: bool
    variety: int  # how many kinds of work the engine did
    waiting_ms: float  # for the wire
    composing_ms: float  # as far as the wire does not hide it
    callbacks: Work
    slack_ms: list[float]  # for each callback, how much of it the wire can hide


class Bill(NamedTuple):
    python: Work  # the callbacks' too
    drawn: list[Drawn]
    sound: Work  # a second
    collections: float
    heap_used: int

    def all_work(self) -> Work:
        """With the other users of the flash cache."""
        return self.python | {
            "drawing": sum(each.sent for each in self.drawn),
            "variety": max((each.variety for each in self.drawn), default=0),
            "callback": sum(len(each.slack_ms) for each in self.drawn),
            "sound": bool(self.sound),
        }


@dataclass
class Frame:
    ms: float = 0  # the sum of the next six
    python_ms: float = 0
    callback_ms: float = 0
    refresh_ms: float = 0
    render_ms: float = 0
    collection_ms: float = 0
    sound_ms: float = 0
    wire_ms: float = 0  # within the refresh and pg.render
    period_ms: float = 0  # with the wait
    seconds: float = 0  # game time at its end
    fps: float = 0  # what the game's Clock asks for, if it has one
    bytes: int = 0
    strips: int = 0
    ram: int = 0

    @property
    def budget_ms(self) -> float:
        return 1000 / (self.fps or USUAL_FPS)

    @property
    def late(self) -> bool:
        return self.ms > self.budget_ms


def frame_rate(frames: Iterable[Frame]) -> float:
    listed = list(frames)
    in_play = [each for each in listed if each.period_ms < each.ms + _PAUSE_MS] or listed
    return 1000 * len(in_play) / (sum(each.period_ms for each in in_play) or 1)


def cost(work: Work, each_ms: Work) -> float:
    ms = 0.0
    for kind, amount in work.items():  # sum() would take twice as long over so few
        ms += amount * each_ms[kind]
    return ms


def price(bill: Bill, prices: Prices) -> tuple[Frame, Work]:
    """The frame, and the milliseconds for one of each kind of work in it."""
    work = bill.all_work()
    each_ms = prices.each(work)
    collection_ms = each_ms["collect()"] = prices.steady({"collected byte": bill.heap_used})
    asked_ms = collection_ms * bill.python.get("collect()", 0)
    frame = Frame(
        python_ms=cost(bill.python, each_ms) - asked_ms,
        collection_ms=asked_ms + collection_ms * bill.collections,
    )
    for drawn in bill.drawn:
        callbacks = cost(drawn.callbacks, each_ms)
        frame.python_ms -= callbacks
        callbacks += each_ms["callback"] * len(drawn.slack_ms)
        one = callbacks / (len(drawn.slack_ms) or 1)
        frame.callback_ms += callbacks - sum(min(one, slack) for slack in drawn.slack_ms)
        ms = drawn.waiting_ms + drawn.composing_ms * prices.table.composing
        ms += each_ms["drawing"] * drawn.sent
        ms += each_ms["variety"] * work["variety"] / len(bill.drawn)
        if drawn.refreshed:
            frame.refresh_ms += ms
        else:
            frame.render_ms += ms
    busy = frame.python_ms + frame.callback_ms + frame.collection_ms
    busy += frame.refresh_ms + frame.render_ms
    share = min(prices.steady(bill.sound) / 1000, _MOST_SOUND)
    frame.sound_ms = busy * share / (1 - share)
    frame.ms = busy + frame.sound_ms
    return frame, each_ms
