"""Exported pages, played in Chromium."""

import base64
import io
import json
import shutil
import subprocess
import textwrap
import zipfile
from pathlib import Path

import pytest
from click.testing import CliRunner
from picogame.cli import main
from picogame.sim import Game, bundled
from picogame.web.page import Page
from picogame.web.pyodide import ADDRESS
from PIL import Image
from playwright.sync_api import expect

ROOT = Path(__file__).parents[2]
SUBMARINE = bundled("examples") / "submarine"
PHONE = {"viewport": {"width": 390, "height": 750}, "has_touch": True, "is_mobile": True}
MARKUP = "</script><!--<img src=x onerror=alert(1)> @script@ & ž"

# Pieces of code for the start of the worker.
WITHOUT_JSPI = "delete WebAssembly.Suspending; delete WebAssembly.promising;"
HURRIED = """{
    const now = performance.now.bind(performance), later = setTimeout;
    performance.now = () => 20 * now();
    setTimeout = (call, ms) => later(call, ms / 20);
}"""

LISTEN = """{
    const connect = AudioNode.prototype.connect;
    let ear;
    AudioNode.prototype.connect = function (to) {
        connect.call(this, (ear ??= new AnalyserNode(this.context, {fftSize: 32768})));
        return connect.call(this, to);
    };
    window.loudness = () => {
        const levels = new Float32Array(32768);
        ear?.getFloatTimeDomainData(levels);
        return Math.max(...levels) - Math.min(...levels);
    };
}"""

PROBE = """
    import picogame_clock, picogame_game, picogame_input
    scene, _, _ = picogame_game.setup()
    buttons, clock, last = picogame_input.Buttons(), picogame_clock.Clock(30), None
    try:
        print("found", open("notes/last.txt").read())
    except OSError:
        import os
        os.mkdir("notes")
    while True:
        buttons.poll()
        held = [n for n in "UP DOWN LEFT RIGHT A B X Y".split()
                if buttons.is_pressed(getattr(buttons, n))]
        if held != last:
            last = held
            print("held:" + "+".join(held) + ".")
        if "X" in held:
            with open("notes/last.txt", "w") as file:
                file.write("a note")
        if "Y" in held:
            print(open(NAME).read())
            raise ValueError(NAME)
        scene.refresh()
        clock.tick()
"""

expect.set_options(timeout=90_000)


def picogame(*arguments):
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output


def write_game(folder, source):
    folder.mkdir(parents=True)
    (folder / "main.py").write_text(textwrap.dedent(source), encoding="utf-8")
    return folder


def in_worker(page, code):
    page.add_init_script(f"""{{
        window.Blob = class extends Blob {{
            constructor(parts, options) {{
                const isScript = options?.type === "text/javascript";
                super(isScript ? [{json.dumps(code)}, ...parts] : parts, options);
            }}
        }};
    }}""")


def stand_in_for_the_makers(page, folder):
    def answer(route):
        path = folder / route.request.url.removeprefix(ADDRESS)
        route.fulfill(path=path, headers={"Access-Control-Allow-Origin": "*"})

    page.route(ADDRESS + "*", answer)


def reaches(page, state):
    expect(page.locator("body")).not_to_have_attribute("data-state", "loading")
    page.wait_for_selector(f"[data-state={state}], [data-state=failed]", state="attached")
    assert page.get_attribute("body", "data-state") == state, page.text_content("#card")


def picture(page):
    address = page.evaluate("document.querySelector('.pg-picture').toDataURL()")
    return Image.open(io.BytesIO(base64.b64decode(address.partition(",")[2]))).convert("RGB")


def frames(page):
    return int(page.get_attribute("body", "data-frames") or 0)


def let_pass(page, count):
    page.wait_for_function(f"document.body.dataset.frames >= {frames(page) + count}")


def last_printed(page, line):
    wait = "line => document.getElementById('printed').textContent.endsWith(line + '\\n')"
    page.wait_for_function(wait, arg=line)


def stored(page):
    """Each game's saves."""
    items = page.evaluate("Object.entries(localStorage)")
    records = (json.loads(text) for key, text in items if key.startswith("picogame:saves:"))
    return [{name: base64.b64decode(data) for name, data in each["files"]} for each in records]


class Fingers:
    def __init__(self, page):
        self._page = page
        self._session = page.context.new_cdp_session(page)
        self._count = 0

    def hold(self, *buttons):
        """Lifts all, and then puts one on each button."""
        if self._count:
            self._send("touchEnd", [])
        boxes = [self._page.locator(f".pg-key[data-button={b}]").bounding_box() for b in buttons]
        points = [
            {"id": number, "x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
            for number, box in enumerate(boxes)
        ]
        self._count = len(points)
        if points:
            self._send("touchStart", points)

    def _send(self, kind, points):
        self._session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


def gold(image, box):
    """Where Submarine's gold is."""
    data = image.crop(box).tobytes()
    pixels = zip(data[::3], data[1::3], data[2::3], strict=True)
    return [at for at, pixel in enumerate(pixels) if pixel == (255, 206, 65)]


BEST, HEADLINE = (248, 0, 320, 14), (100, 120, 220, 144)


@pytest.fixture(scope="module")
def submarine(tmp_path_factory, pyodide):
    """Unpacked from the zip, as a site would."""
    folder = tmp_path_factory.mktemp("submarine")
    picogame("export", SUBMARINE, "--standalone", "--pyodide", pyodide, "-o", folder / "game.zip")
    zipfile.ZipFile(folder / "game.zip").extractall(folder / "site")
    return folder / "site"


def test_submarine_is_played_by_keys_and_heard_from_a_disk_and_contacts_no_one(page, submarine):
    asked = []
    page.context.on("request", lambda request: asked.append(request.url))
    page.add_init_script(LISTEN)
    page.goto((submarine / "index.html").as_uri())
    reaches(page, "playing")
    let_pass(page, 2)
    title = gold(picture(page), HEADLINE)
    assert title
    page.keyboard.press("Space")
    let_pass(page, 15)
    assert gold(picture(page), HEADLINE) != title
    page.wait_for_function("loudness() > 0.02")
    page.click("#mute")
    page.wait_for_function("loudness() === 0")

    box = page.locator(".pg-picture").bounding_box()
    assert (box["width"], box["height"]) == (640, 480)
    page.click("#full")
    page.wait_for_function("document.fullscreenElement !== null")
    assert all(url.startswith((submarine.as_uri(), "blob:", "data:")) for url in asked)


def test_submarine_is_played_by_touch_and_keeps_its_high_score(new_page, serve, submarine):
    page = new_page(**PHONE)
    in_worker(page, HURRIED)
    page.goto(serve(submarine))
    reaches(page, "playing")
    let_pass(page, 2)
    no_score = gold(picture(page), BEST)
    fingers = Fingers(page)
    while not stored(page):
        assert frames(page) < 50_000
        for direction in "LEFT", "DOWN", "RIGHT":
            fingers.hold(direction, "A")
            let_pass(page, 20)
    fingers.hold()

    page.reload()
    reaches(page, "playing")
    let_pass(page, 2)
    (saves,) = stored(page)
    with Game(SUBMARINE, nvm=saves[""]) as game:
        game.step(2)
        assert game.globals["best"] > 0
        assert gold(picture(page), BEST) == gold(game.picture(), BEST) != no_score


@pytest.mark.parametrize("game", ["submarine", "quest"])
def test_a_replay_ends_on_the_desktops_picture(page, serve, pyodide, tmp_path, game):
    folder, run, shot = bundled("examples") / game, tmp_path / "run.json", tmp_path / "end.png"
    presses = "0.5:A,1:A,1.5:A,2-4:RIGHT+A,3-6:DOWN,5-9:LEFT,6-11:A,9-10:UP"
    options = "--seconds", 12, "--seed", 7, "--press", presses, "--record", run
    picogame("run", folder, "--headless", *options, "--screenshot", shot)
    picogame("export", folder, "--replay", run, "-o", tmp_path / "index.html")
    stand_in_for_the_makers(page, pyodide)
    in_worker(page, HURRIED)
    page.goto(serve(tmp_path))
    reaches(page, "ended")
    assert picture(page).tobytes() == Image.open(shot).tobytes()
    assert stored(page) == []


@pytest.mark.parametrize("lack", ["", WITHOUT_JSPI], ids=["jspi", "no-jspi"])
def test_input_pauses_files_and_failures(new_page, serve, pyodide, tmp_path, lack):
    name = "&lt;@title@ ž.txt"
    game = write_game(tmp_path / "game", f"    NAME = {name!r}" + PROBE)
    (game / name).write_text(MARKUP, encoding="utf-8")
    picogame("export", game, "--title", MARKUP, "-o", tmp_path / "index.html")
    page = new_page(**PHONE)
    stand_in_for_the_makers(page, pyodide)
    in_worker(page, lack)
    page.goto(serve(tmp_path))
    reaches(page, "playing")
    assert page.title() == page.text_content("h1") == MARKUP

    page.keyboard.down("ArrowUp")
    page.keyboard.down("s")
    last_printed(page, "held:UP+B.")
    page.evaluate("dispatchEvent(new Event('blur'))")
    last_printed(page, "held:.")

    fingers = Fingers(page)
    fingers.hold("RIGHT", "A")
    last_printed(page, "held:RIGHT+A.")
    fingers.hold()
    last_printed(page, "held:.")

    page.evaluate("""() => {
        window.pads = [null, {buttons: [{}, {}, {pressed: true}], axes: [-1, 0.2]}];
        navigator.getGamepads = () => pads;
        dispatchEvent(new Event("gamepadconnected"));
    }""")
    last_printed(page, "held:LEFT+X.")
    page.evaluate("pads = []")
    last_printed(page, "held:.")

    hide = """value => {
        Object.defineProperty(document, "hidden", {value, configurable: true});
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    page.evaluate(hide, True)
    for _ in range(20):
        before = frames(page)
        page.wait_for_timeout(500)
        if frames(page) == before:
            break
    assert frames(page) == before
    page.evaluate(hide, False)
    let_pass(page, 2)

    page.keyboard.press("y")
    reaches(page, "failed")
    assert page.text_content("#words") == f"ValueError: {name}"
    assert 'File "main.py", line 22' in page.text_content("#details")
    last_printed(page, MARKUP)
    assert page.locator("img").count() == 0
    page.click("#again")
    reaches(page, "playing")
    expect(page.locator("#printed")).to_contain_text("found a note")


def test_games_of_one_name_keep_their_own_saves_and_find_them_after_a_move(
    page, serve, pyodide, tmp_path
):
    source = """
        import microcontroller
        microcontroller.nvm[0] = (microcontroller.nvm[0] + 1) % 256
        print("run", microcontroller.nvm[0])
    """
    site = tmp_path / "site"
    address = serve(site)
    stand_in_for_the_makers(page, pyodide)
    for home, place, count in ("a", "one", 0), ("b", "two", 0), ("a", "new", 1), ("c", "new", 2):
        game = tmp_path / home / "game"
        game.exists() or write_game(game, source)
        picogame("export", game, "-o", site / f"{place}.html")
        page.goto(f"{address}{place}.html?{home}")
        reaches(page, "ended")
        last_printed(page, f"run {count}")


def test_a_tab_that_was_left_open_does_not_undo_newer_saves(page, serve, pyodide, tmp_path):
    source = """
        import microcontroller, time
        microcontroller.nvm[0] = (microcontroller.nvm[0] + 1) % 256
        print("run", microcontroller.nvm[0])
        while True:
            time.sleep(0.1)
    """
    picogame("export", write_game(tmp_path / "game", source), "-o", tmp_path / "index.html")
    address, other = serve(tmp_path), page.context.new_page()
    for count, tab in enumerate([page, other]):
        stand_in_for_the_makers(tab, pyodide)
        tab.goto(address)
        last_printed(tab, f"run {count}")
        tab.wait_for_function("localStorage.length")
    reaches(page, "overtaken")
    page.click("#again")
    last_printed(page, "run 2")
    reaches(other, "overtaken")


def test_a_python_that_is_missing_or_altered_is_explained(page, serve, pyodide, tmp_path):
    game = write_game(tmp_path / "game", "print(1)")
    picogame("export", game, "-o", tmp_path / "index.html")
    page.route(ADDRESS + "*", lambda route: route.abort())
    page.goto(serve(tmp_path))
    reaches(page, "failed")
    assert "Are you online?" in page.text_content("#words")

    altered = shutil.copytree(pyodide, tmp_path / "altered")
    (altered / "pyodide.mjs").write_text("postMessage('run')")
    stand_in_for_the_makers(page, altered)
    page.click("#again")
    expect(page.locator("#details")).to_contain_text("pyodide.mjs is not the file of Pyodide")


def test_a_standalone_page_without_its_folder_says_so(page, submarine, tmp_path):
    page.goto(Path(shutil.copy(submarine / "index.html", tmp_path)).as_uri())
    reaches(page, "failed")
    assert "whole folder" in page.text_content("#words")


@pytest.fixture(scope="module")
def c_page(tmp_path_factory):
    """Emscripten takes minutes to set up. Without it, Clang and WASI's libc build the same port."""
    folder = tmp_path_factory.mktemp("c")
    game, output = folder / "gems", folder / "index.html"
    picogame("new", "--c", game)
    if shutil.which("emcmake"):
        picogame("export", game, "-o", output)
        return output
    clang = shutil.which("clang-14") or shutil.which("clang")
    if not (clang and Path("/usr/lib/wasm32-wasi").is_dir()):
        pytest.skip("a game in C needs emscripten, which `make web` fetches")
    picogame("assets", game, game / "main.c", "--headers", folder)
    facts = ["cmake", f"-DFACTS_FOLDER={folder}", "-P", ROOT / "cmake/board_facts.cmake"]
    subprocess.run(facts, check=True)
    headers = folder, ROOT / "include", ROOT / "ports/board/include", ROOT / "ports/virtual/include"
    patterns = "src/*/*.c", "ports/virtual/*.c", "ports/web/*.c"
    sources = [game / "main.c", *(path for each in patterns for path in ROOT.glob(each))]
    flags = ["--target=wasm32-wasi", *(f"-I{each}" for each in headers)]
    subprocess.run([clang, *flags, *sources, "-o", folder / "game.wasm"], check=True)
    output.write_bytes(Page.of_c("gems", game, (folder / "game.wasm").read_bytes()).html())
    return output


@pytest.mark.parametrize("lack", ["", WITHOUT_JSPI], ids=["jspi", "no-jspi"])
def test_a_game_in_c_is_played_heard_and_saved(page, serve, c_page, lack):
    label, left_corner = (0, 0, 150, 16), (0, 220, 40, 240)
    page.add_init_script(LISTEN)
    in_worker(page, lack)
    page.goto(serve(c_page.parent))
    reaches(page, "playing")
    page.keyboard.press("b")
    let_pass(page, 2)
    first = picture(page)
    page.wait_for_function("loudness() > 0.02")  # the first gem falls on the hero
    page.keyboard.down("ArrowLeft")
    let_pass(page, 45)
    assert picture(page).crop(left_corner) != first.crop(left_corner)

    page.reload()
    reaches(page, "playing")
    let_pass(page, 2)
    assert picture(page).crop(label) != first.crop(label)
