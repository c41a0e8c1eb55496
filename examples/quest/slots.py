"""Three saved games. Each has the steps of the story as bits, and the last door that was used."""

import picogame_save
import story
from stage import choose

SCHEMA = {"steps": ("H", 0), "room": ("12s", b"village"), "entrance": ("12s", b"start")}


class Slot:
    def __init__(self, number: int) -> None:
        self.file = picogame_save.Save("lantern quest", SCHEMA, offset=number)
        values = self.file.load()
        self.steps = [step for bit, step in enumerate(story.STEPS) if values["steps"] >> bit & 1]
        self.room: str = values["room"].rstrip(b"\0").decode()
        self.entrance: str = values["entrance"].rstrip(b"\0").decode()
        progress = "finished" if "dawn" in self.steps else f"in the {self.room}"
        self.label = f"Game {number + 1}: {progress if self.steps else 'new'}"

    def save(self) -> None:
        steps = sum(1 << story.STEPS.index(step) for step in story.done)
        self.file.save({"steps": steps, "room": self.room, "entrance": self.entrance})


def pick() -> Slot:
    slots = [Slot(number) for number in range(3)]
    while True:
        picked = choose([slot.label for slot in slots])
        if picked is not None:
            slot = slots[picked]
            answer = choose(["Go on", "Erase this game"]) if slot.steps else 0
            if answer == 0:
                return slot
            if answer == 1:
                slot.file.reset()
                slots[picked] = Slot(picked)
