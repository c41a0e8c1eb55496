"""The real window, on an X server of its own, worked through xdotool."""

import os
import shutil
import subprocess
import time

import pytest
from picogame.sim import Device, Game
from PIL import Image, ImageGrab

GAME = """
    import random, picogame_clock, picogame_input
    from microcontroller import nvm
    buttons, clock = picogame_input.Buttons(), picogame_clock.Clock(30)
    trail = scene.add(pg.Canvas(320, 40))
    trail.move(0, 200)
    scene.refresh()
    print("ready", nvm[0], flush=True)
    while True:
        buttons.poll()
        hero.x += 2 * buttons.is_pressed(buttons.RIGHT)
        trail.pixel(random.randrange(320), hero.x % 40, 0xFFFF)
        if buttons.just_pressed(buttons.A):
            nvm[0] = 7
            print("A", hero.x > 0, flush=True)
        scene.refresh()
        clock.tick()
"""


@pytest.fixture
def screen(monkeypatch):
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        pytest.skip("sudo apt install xvfb xdotool")
    read, write = os.pipe()
    line = ["Xvfb", "-displayfd", str(write), "-screen", "0", "640x480x24", "-nolisten", "tcp"]
    with subprocess.Popen([*line, "-noreset"], pass_fds=[write]) as server, open(read) as number:
        os.close(write)
        monkeypatch.setenv("DISPLAY", ":" + number.readline().strip())
        monkeypatch.setenv("SDL_VIDEODRIVER", "x11")
        monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
        yield
        server.terminate()


def xdotool(words):
    subprocess.run(["xdotool", *words.split()], check=True)


def eventually(condition):
    for _ in range(200):
        if condition(ImageGrab.grab().convert("RGB")):
            return True
        time.sleep(0.1)
    return False


def has_overlay(picture):
    return any(red > 150 and green < 90 for _, (red, green, _) in picture.getcolors(1 << 16))


@pytest.mark.usefixtures("screen")
def test_a_game_is_played_saved_and_replayed(program, command, picogame, headless):
    game = program(GAME)
    options = ["--scale", "2", "--record", "run.json", "--screenshot", "live.png"]
    line = [*command, "run", game, *options]
    with subprocess.Popen(line, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout.readline() == "ready 255\n"
            assert eventually(
                lambda shown: shown.crop((0, 0, 640, 400)).getbbox() == (0, 0, 16, 16)
            )
            xdotool("mousemove 300 300 keydown Right")
            assert eventually(lambda shown: shown.getpixel((0, 0)) == (0, 0, 0))
            xdotool("keyup Right key a")
            assert process.stdout.readline() == "A True\n"
            xdotool("key Tab")
            assert eventually(has_overlay)
            xdotool("key Escape")
            assert process.wait(30) == 0
        finally:
            process.kill()

    headless(game, "--replay", "run.json", "--screenshot", "replayed.png")
    assert Image.open("replayed.png").tobytes() == Image.open("live.png").tobytes()
    assert picogame("run", game, "--frames", 2).stdout == "ready 7\n"


def test_without_a_screen_the_message_names_headless(program, picogame, monkeypatch):
    for variable in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "XDG_RUNTIME_DIR"):
        monkeypatch.delenv(variable, raising=False)
    result = picogame("run", program(""))
    assert result.returncode == 1
    assert "--headless" in result.stderr


def test_a_gamepads_buttons_and_stick_work_the_board(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    import pygame
    from picogame.sim.controls import Controls

    with Device() as device:
        controls = Controls()
        controls.connect(device.buttons)
        for kind, fields in [
            (pygame.CONTROLLERAXISMOTION, {"axis": pygame.CONTROLLER_AXIS_LEFTX, "value": -30000}),
            (pygame.CONTROLLERAXISMOTION, {"axis": pygame.CONTROLLER_AXIS_LEFTX, "value": 30000}),
            (pygame.CONTROLLERBUTTONDOWN, {"button": pygame.CONTROLLER_BUTTON_START}),
            (pygame.CONTROLLERBUTTONUP, {"button": pygame.CONTROLLER_BUTTON_START}),
        ]:
            controls.handle(pygame.Event(kind, fields), device.clock.now)
            device.wait(0.1)
    changes = [change[1:] for change in device.buttons.history]
    assert changes == [("LEFT", True), ("LEFT", False), ("RIGHT", True), ("A", True), ("A", False)]


def test_the_mouse_is_a_finger_and_is_replayed(program, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    import pygame
    from picogame.sim.window import Window

    body = """
        import picogame_clock, picogame_input, picogame_touch
        buttons, clock, seen = picogame_input.Buttons(), picogame_clock.Clock(30), {}
        while True:
            state = buttons.poll()
            seen[picogame_touch.screen().position] = state
            clock.tick()
    """
    with Game(program(body), "cyd") as game:
        window = Window(game.board, 2, False)
        window.attach(game, live=True)
        for kind, fields in [
            (pygame.MOUSEMOTION, {"pos": (9, 9), "buttons": (0, 0, 0)}),
            (pygame.MOUSEBUTTONDOWN, {"pos": (600, 240), "button": 1}),
            (pygame.MOUSEMOTION, {"pos": (321, 11), "buttons": (1, 0, 0)}),
            (pygame.MOUSEBUTTONUP, {"pos": (321, 11), "button": 1}),
        ]:
            game.wait(0.2)
            pygame.event.post(pygame.Event(kind, fields))
            window.update()
        game.wait(0.2)
        window.close()
        assert game.globals["seen"] == {None: 0, (300, 120): 8, (160, 5): 1}
        assert not game.buttons.held
    with Game(program(body), "cyd") as replay:
        replay.buttons.schedule(game.buttons.history)
        replay.wait(1)
        assert replay.globals["seen"] == game.globals["seen"]
