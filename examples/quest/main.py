"""Lantern Quest: bring the village's stolen lantern home.

The D-pad walks, A talks or swings the sword, and B opens the bag. The rooms, with all who live
there and what they say, are in maps/: open rooms.world in Tiled.
"""

import bag
import cave_song
import picogame as pg
import slots
import story
import village_song
import wood_song
from foes import Foe
from hero import HEARTS, Hero
from stage import GOLD, buttons, fade_to, next_frame, night, say, sounds, sparks, synth, view
from walker import FEET_H, FEET_W

SONGS = {"village": village_song, "wood": wood_song, "cave": cave_song}


def show_changes() -> None:
    bag.show(hero.health)
    story.arrange_room()
    for foe in foes:
        foe.sprite.visible = foe.health > 0 and story.is_on(foe.data)


def celebrate() -> None:
    slot.save()
    fade_to(0, frames=60)
    for frame in range(120):
        if frame % 12 == 0:
            sparks.emit(60 + frame * 47 % 200, 30 + frame * 7 % 40, 16, 3, 22, GOLD)
            sounds.boom()
        next_frame()
    say(*view.data["ending"].split("\n"))


def play_room() -> None:
    """Play until the hero falls, or goes through a door."""
    while hero.health:
        steps, health = len(story.done), hero.health
        hero.play()
        field.aim(hero.sprite)
        for foe in foes:
            if foe.sprite.visible:
                foe.fight(hero, field)
        if buttons.just_pressed(buttons.B) and bag.look_inside(hero):
            slot.save()
            say("Your game is saved.")
        if steps != len(story.done) or health != hero.health:
            show_changes()
            if "dawn" in story.done and night.alpha:
                celebrate()
        if door := view.at(hero.sprite.x, hero.sprite.y - 3, "door"):
            slot.room, slot.entrance = door.data["to"], view.name
            return
        next_frame()
    synth.stop_music()
    fade_to(255, frames=40)
    say("Everything goes dark...\nBut Willowby needs its lantern. Get up, Pip!")
    hero.health, hero.sliding = HEARTS, 0


bag.place.text = "A talks or swings the sword. B opens the bag."
synth.music(village_song)
slot = slots.pick()
story.done.update(slot.steps)
hero = Hero()

while True:
    synth.stop_music()
    fade_to(255)
    slot.save()
    entrance = view.go(slot.room, slot.entrance)
    hero.sprite.move(entrance.x, entrance.y)
    field = pg.Field(view.walls, FEET_W, FEET_H, view.solid)
    foes = [Foe(thing) for thing in view.find_all("foe")]
    show_changes()
    fade_to(0 if "dawn" in story.done else view.data["dark"])
    synth.music(SONGS[view.data["music"]])
    play_room()
    del field, foes  # or they would keep this room's pictures in RAM beside the next one's
