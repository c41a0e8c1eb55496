"""The playground in Chromium. Python takes seconds to start there, so most tests do without it."""

import base64
import io
import json
import random
import re
import subprocess
import sys
import zipfile
import zlib
from pathlib import Path

import pytest
from click.testing import CliRunner
from picogame.cli import deploy
from picogame.cli.examples import files_of, programs
from picogame.sim import Game
from PIL import Image
from playwright.sync_api import expect

ROOT = Path(__file__).parents[2]
FIXTURES = Path(__file__).with_name("fixtures")
PYTHON = re.compile("/pyodide/|picogame.zip|frame.html")
PATIENCE = 90_000  # ms: the machine may be busy
expect.set_options(timeout=PATIENCE)

PROGRAM = """\
import picogame as pg
import picogame_game

scene, _, _ = picogame_game.setup(background=pg.rgb565(0, 0, 248))
print("<b>hello</b>")
while True:
    scene.refresh()
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory, serve):
    folder = tmp_path_factory.mktemp("playground")
    build = [sys.executable, ROOT / "web/playground/build.py", "--no-serve", "-o", folder]
    subprocess.run(build, check=True)
    return serve(folder)


class Playground:
    def __init__(self, page, site):
        self.page, self.site = page, site
        self.requests = []
        page.set_default_timeout(PATIENCE)
        page.on("request", lambda request: self.requests.append(request.url))

    def open(self, address=""):
        self.page.goto(self.site + address)
        expect(self.page.locator(".cm-content")).to_be_visible()
        return self

    def reload(self):
        self.page.reload()
        expect(self.page.locator(".cm-content")).to_be_visible()

    def click(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def write(self, text):
        self.page.click(".cm-content")
        self.page.keyboard.press("Control+A")
        self.page.keyboard.insert_text(text)

    def run(self, text, state):
        self.write(text)
        self.page.keyboard.press("Control+Enter")
        self.is_in(state)

    def is_in(self, state):
        expect(self.page.locator("#stage")).to_have_attribute("data-state", state)

    def shows(self, selector, text):
        expect(self.page.locator(selector)).to_contain_text(text)

    def is_saved(self):
        self.shows("#kept", "Saved")

    def drop(self, name, data):
        files = self.page.evaluate_handle(
            """([name, bytes]) => {
                const files = new DataTransfer();
                files.items.add(new File([new Uint8Array(bytes)], name));
                return files;
            }""",
            [name, list(data)],
        )
        self.page.dispatch_event("#editor", "drop", {"dataTransfer": files})

    def download(self, name):
        with self.page.expect_download() as coming:
            self.click(name)
        with zipfile.ZipFile(coming.value.path()) as archive:
            return {place: archive.read(place) for place in archive.namelist()}

    def project(self):
        self.click("Download")
        files = self.download("Project")
        self.click("Close")
        return {place.partition("/")[2]: data for place, data in files.items()}

    def link(self):
        self.click("Share")
        expect(self.page.locator("#sharing")).to_be_visible()
        link = self.page.input_value("#link")
        self.click("Close")
        return link

    def own_games(self):
        self.click("Games")
        expect(self.page.locator("#gallery")).to_be_visible()
        titles = self.page.locator("a[href^='#project='] strong").all_text_contents()
        self.click("Close")
        return sorted(titles)

    def picture(self):
        canvas = self.page.frame_locator("iframe").locator(".pg-picture")
        address = canvas.evaluate("canvas => canvas.toDataURL()")
        return Image.open(io.BytesIO(base64.b64decode(address.partition(",")[2]))).convert("RGB")


@pytest.fixture(scope="module")
def with_python(browser, site):
    context = browser.new_context()
    yield Playground(context.new_page(), site).open()
    context.close()


@pytest.fixture
def live(with_python):
    """On the first step of the tutorial."""
    with_python.page.evaluate("location.hash = '#example=step-1'")
    expect(with_python.page.locator("#title")).to_have_value(re.compile(r"^1\. "))
    expect(with_python.page.locator("#kept")).to_be_empty()
    with_python.is_in("playing")
    yield with_python
    with_python.page.dispatch_event("#stop", "click")


@pytest.fixture(scope="module")
def without_python(browser):
    context = browser.new_context()
    context.route(PYTHON, lambda route: route.abort())
    yield context, context.new_cdp_session(context.new_page())
    context.close()


@pytest.fixture
def tab(without_python, site):
    """Makes tabs of one browser, in which Python fails to load."""
    context, tools = without_python
    yield lambda address="#example=new": Playground(context.new_page(), site).open(address)
    for page in context.pages[1:]:
        page.close()
    tools.send("Storage.clearDataForOrigin", {"origin": site[:-1], "storageTypes": "all"})


def png(color, size=(6, 4), kind="PNG"):
    file = io.BytesIO()
    Image.new("RGB", size, color).save(file, kind)
    return file.getvalue()


def link_of(files, title="A gift", board="picopad", extra=b""):
    """As docs/playground.md describes it."""
    header = {"title": title, "board": board, "files": [[p, len(d)] for p, d in files.items()]}
    whole = json.dumps(header).encode() + b"\n" + b"".join(files.values()) + extra
    return "#game=1." + base64.urlsafe_b64encode(zlib.compress(whole)).decode().rstrip("=")


def zip_of(files):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for place, data in files.items():
            archive.writestr(place, data)
    return file.getvalue()


def unpack(files, folder):
    for place, data in files.items():
        (folder / place).parent.mkdir(parents=True, exist_ok=True)
        (folder / place).write_bytes(data)
    return folder


# With Python


def test_it_opens_with_a_game_running_beside_its_code(with_python):
    with_python.is_in("playing")
    with_python.shows(".cm-content", "A platformer")
    with_python.shows("#time", " ms")
    assert len(with_python.picture().getcolors(1 << 16)) > 20
    assert all(url.startswith((with_python.site, "blob:")) for url in with_python.requests)


def test_an_edit_runs_and_what_it_prints_stays_text(live):
    live.run(PROGRAM, "playing")
    live.shows("#output", "<b>hello</b>")
    assert live.picture().getcolors() == [(320 * 240, (0, 0, 255))]


def test_an_error_is_shown_on_its_line_in_its_file(live):
    live.run("x = 1\nif x\n", "failed")
    live.shows(".fault-line", "if x")
    live.shows(".fault-message", "SyntaxError")

    live.write("import helpers\n")
    live.click("New file")
    live.page.keyboard.press("Enter")
    live.shows("#place", "helpers.py")
    live.write("lives = 3\nprint(livs)\n")
    live.page.get_by_role("tab", name="main.py").click()
    live.click("Run")
    live.shows(".fault-line", "print(livs)")
    live.shows(".fault-message", "NameError")
    live.shows("#output button", "helpers.py, line 2")


def test_stop_ends_an_endless_loop(live):
    live.write("print('looping')\nwhile True:\n    pass\n")
    live.click("Run")
    live.shows("#output", "looping")
    live.click("Stop")
    live.is_in("stopped")
    live.run("print('free again')\n", "ended")
    live.shows("#output", "free again")


def test_the_board_decides_the_screen_the_ram_and_the_repaints(live):
    live.shows("#ram-detail", "of 177 KB")
    live.page.select_option("#board", "pybadge")
    expect(live.page.locator("#ram-detail")).to_have_text(re.compile(r"of (?!177)\d+ KB"))
    assert live.picture().size == (160, 128)
    live.page.select_option("#board", "picopad")
    live.page.check("#overlay")
    expect(live.page.frame_locator("iframe").locator(".pg-overlay")).to_be_visible()
    live.page.uncheck("#overlay")
    live.run("big = bytearray(500_000)\n", "failed")
    live.shows(".fault-message", "MemoryError")


def test_a_dropped_png_becomes_a_sprite_as_on_the_desktop(live, tmp_path):
    live.write(PROGRAM)
    noise = Image.frombytes("RGBA", (24, 16), random.Random(1).randbytes(24 * 16 * 4))
    noise.save(tmp_path / "noise.png")
    live.drop("Žlutá Ryba-2.PNG", (tmp_path / "noise.png").read_bytes())
    live.shows("#preview", "24x16, 1 frame")
    live.click("Add to the game")
    live.shows(".cm-content", "import zluta_ryba_2_png")
    live.is_in("playing")
    with Game(unpack(live.project(), tmp_path / "game")) as game:
        game.step()
        assert len(game.picture().getcolors()) > 100
        assert live.picture().tobytes() == game.picture().tobytes()

    live.drop("broken.png", png("red")[:50])
    live.shows("#preview .error", "art/broken.png")
    live.drop("boing.wav", b"RIFF\0")
    live.shows("#preview .error", "cannot convert recordings")


def test_the_files_for_a_board_are_those_that_deploy_writes(live, tmp_path):
    live.page.fill("#title", "catch")
    game, drive = unpack(live.project(), tmp_path / "catch"), tmp_path / "drive"
    log = b"Adafruit CircuitPython 10.4.0 on 2027-01-01; Pajenicko PicoPad with rp2040"
    unpack({"boot_out.txt": log}, drive)
    options = [str(game), "--drive", str(drive), "--board", "picopad", "--no-compile"]
    assert CliRunner().invoke(deploy.command, options).exit_code == 0
    (drive / "boot_out.txt").unlink()
    paths = (path for path in drive.rglob("*") if path.is_file())
    wanted = {path.relative_to(drive).as_posix(): path.read_bytes() for path in paths}

    live.click("Download")
    assert live.download("Files for a board") == wanted
    live.page.select_option("#firmware", "MicroPython 1.24 or later")
    compiled = live.download("Files for a board")
    live.page.select_option("#firmware", "CircuitPython 10.3, with the original engine")
    assert not any(place.endswith(".bin") for place in live.download("Files for a board"))
    live.click("Close")
    assert b"picogame_main" in compiled["main.py"]
    assert compiled["picogame_main.mpy"].startswith(b"M\x06")


def test_a_games_saves_are_kept_for_it_alone(live):
    counting = "import microcontroller as m\nm.nvm[0] -= 1\nprint('count', m.nvm[0])\n"
    live.run(counting, "ended")
    live.shows("#output", "count 254")
    live.click("Run")
    live.shows("#output", "count 253")
    address = live.page.evaluate("location.hash")
    live.page.evaluate("location.hash = '#example=new'")
    live.shows(".cm-content", "Catch the gems")
    live.run(counting, "ended")
    live.shows("#output", "count 254")
    live.page.evaluate("address => { location.hash = address }", address)
    live.shows("#output", "count 252")


def test_a_file_that_the_game_wrote_does_not_hide_an_edit(live):
    live.drop("level.txt", b"old")
    live.page.get_by_role("tab", name="main.py").click()
    live.write(
        "import time\nprint('found', open('level.txt').read())\nfor count in range(9999):\n"
        "    with open('level.txt', 'w') as file:\n        file.write(str(count))\n"
        "    time.sleep(0.1)\n"
    )
    live.click("Run")
    expect(live.page.locator("#forget")).to_be_visible()
    live.page.get_by_role("tab", name="level.txt").click()
    live.write("edited")
    expect(live.page.locator("#forget")).to_be_hidden()
    live.click("Run")
    live.shows("#output", "found edited")


def test_a_tab_that_was_left_open_does_not_undo_newer_saves(live):
    live.run("import microcontroller as m\nm.nvm[0] -= 1\nprint('count', m.nvm[0])\n", "ended")
    live.is_saved()
    other = Playground(live.page.context.new_page(), live.site).open()
    other.shows("#output", "count 253")
    live.shows("#notice", "another tab")
    other.page.close()
    live.click("OK")
    live.click("Run")
    live.shows("#output", "count 252")


def test_code_from_a_link_reaches_neither_the_visitors_work_nor_the_page(live):
    live.write("secret = 1\n")
    live.is_saved()
    own_frame, before = live.page.query_selector("iframe"), live.own_games()
    curious = """\
import json
run_js = json.loads.__builtins__["__import__"]("pyodide.code").code.run_js  # a board has none
print(run_js('''
    const found = [origin, typeof document];
    try { indexedDB.open("picogame-playground"); found.push("storage"); } catch {}
    try {
        const request = new XMLHttpRequest();
        request.open("GET", "SITE" + "catalog.json?asked", false);
        request.send();
        found.push("network");
    } catch {}
    postMessage({ kind: "figures", figures: { ms: "<img>" } });
    postMessage({ kind: "printed", as: "note", text: "<img src=x>" });
    `found: ${found}.`
'''))
"""
    curious = curious.replace("SITE", live.site)
    address = link_of({"main.py": curious.encode()}, title="<img src=x>")
    live.page.evaluate("address => { location.hash = address }", address)
    live.shows("#output", "found: null,undefined.")
    live.shows("#output", "<img src=x>")
    assert not own_frame.evaluate("frame => frame.isConnected")
    assert live.page.locator("main img").count() == 0
    assert live.own_games() == before

    strangers_frame = live.page.query_selector("iframe")
    live.page.go_back()
    live.shows(".cm-content", "secret = 1")
    assert not strangers_frame.evaluate("frame => frame.isConnected")


# Without Python


def test_a_failed_download_of_python_is_explained(tab):
    playground = tab()
    playground.is_in("failed")
    playground.shows("#output", "did not load")


def test_it_offers_every_example_and_step(tab):
    playground = tab()
    playground.click("Games")
    expect(playground.page.locator("#gallery")).to_be_visible()
    links = playground.page.locator("#shelves a").evaluate_all("all => all.map(a => a.hash)")
    tutorial = (ROOT / "docs/tutorial.md").read_text("utf-8")
    steps = re.findall(r"```python\n(.*?)```", tutorial, re.S)
    names = {"new", *programs(), *(f"step-{n + 1}" for n in range(len(steps)))}
    assert set(links) == {f"#example={name}" for name in names}

    playground.page.click("a[href='#example=quest']")
    playground.shows(".cm-content", "Lantern Quest")
    assert playground.project() == files_of(programs()["quest"])
    playground.open("#example=step-1")
    playground.page.get_by_role("link", name="Next").click()
    playground.shows("#lesson-title", "2. ")
    assert playground.project()["main.py"].decode() == steps[1]


def test_work_outlasts_a_reload_an_example_and_a_link(tab):
    playground = tab()
    playground.write("mine = 1\n")
    playground.is_saved()
    playground.reload()
    playground.shows(".cm-content", "mine = 1")
    playground.open("#example=new").shows(".cm-content", "Catch the gems")
    gift = link_of({"main.py": b"gift = 1\n"}, title="New game")
    playground.open(gift).shows(".cm-content", "gift = 1")
    playground.write("gift = 2\n")
    playground.is_saved()
    assert playground.own_games() == ["New game", "New game"]
    playground.page.evaluate("history.go(-2)")
    playground.shows(".cm-content", "mine = 1")


def test_two_tabs_both_keep_their_changes(tab):
    first = tab()
    first.write("start = 0\n")
    first.is_saved()
    second = tab("")
    first.write("first = 1\n")
    first.own_games()
    second.write("second = 2\n")
    second.shows("#notice", "Another tab")
    assert second.own_games() == ["New game", "New game (copy)"]
    for each, text in (first, "first = 1"), (second, "second = 2"):
        each.reload()
        each.shows(".cm-content", text)


def test_a_full_storage_is_told_and_loses_nothing_unasked(tab):
    playground = tab()
    page, origin = playground.page, playground.site.rstrip("/")
    tools = page.context.new_cdp_session(page)
    tools.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1})
    playground.reload()
    large = random.Random(2).randbytes(200_000)
    playground.drop("level.dat", large)
    playground.shows("#unsaved", "storage is full")
    assert playground.download("Download the project")["new-game/level.dat"] == large

    page.evaluate("location.hash = '#example=hud'")
    playground.click("Cancel")
    expect(page).to_have_url(re.compile("#example=new$"))
    tools.send("Storage.overrideQuotaForOrigin", {"origin": origin})
    playground.click("Try again")
    playground.is_saved()
    playground.reload()
    assert playground.project()["level.dat"] == large


def test_nothing_is_replaced_or_deleted_without_asking(tab):
    playground = tab()
    before = playground.project()
    playground.drop("HERO.png", png("red"))
    playground.shows("dialog[open]", "Replace art/hero.png?")
    playground.page.keyboard.press("Enter")
    playground.page.get_by_role("tab", name="assets.toml").click()
    playground.click("Delete")
    playground.click("Cancel")
    playground.click("Rename")
    playground.page.keyboard.press("Control+A")
    playground.page.keyboard.type("Main.py\n")
    playground.click("Cancel")
    assert playground.project() == before

    playground.drop("hero.png", png("red"))
    playground.click("Replace")
    playground.is_saved()
    assert playground.project() == before | {"art/hero.png": png("red")}
    playground.click("Games")
    playground.click("Delete New game")
    playground.page.locator("dialog[open] .danger").click()
    playground.shows(".cm-content", "A platformer")
    playground.click("Close")
    assert playground.own_games() == []


def test_a_question_does_not_pass_to_another_game(tab):
    playground = tab()
    playground.write("mine = 1\n")
    playground.is_saved()
    playground.open("#example=quest").shows(".cm-content", "Lantern Quest")
    playground.page.get_by_role("tab", name="assets.toml").click()
    playground.click("Delete")
    playground.shows("dialog[open]", "Delete assets.toml?")
    playground.page.go_back()
    playground.shows(".cm-content", "mine = 1")
    assert playground.page.locator("dialog[open]").count() == 0
    assert "assets.toml" in playground.project()


def test_a_zip_file_from_a_mac_keeps_its_accents(tab):
    playground = tab()
    name = "z\u030cluta\u0301.txt".encode()
    stand_in = "x" * len(name)  # Python would mark the name as UTF-8
    packed = zip_of({"main.py": b"", stand_in: b"", "café.txt": b"", "č.txt": b""})
    playground.drop("Archive.zip", packed.replace(stand_in.encode(), name))
    playground.is_saved()
    assert set(playground.project()) == {"main.py", "žlutá.txt", "café.txt", "č.txt"}


def test_a_link_leaves_out_a_networks_password(tab):
    maker = tab()
    settings = b'CIRCUITPY_WIFI_PASSWORD = "private"\r\nLEVEL = 3\r\n# CIRCUITPY_X = "old"'
    maker.drop("settings.toml", b"\xef\xbb\xbf" + settings)
    maker.is_saved()
    friend = tab(maker.link().removeprefix(maker.site))
    assert friend.project()["settings.toml"] == b"LEVEL = 3\r\n"
    assert maker.project()["settings.toml"].endswith(settings)


def test_a_picture_of_another_kind_becomes_a_png(tab):
    playground = tab()
    for name, kind in ("rock.bmp", "BMP"), ("misnamed.png", "GIF"):
        playground.drop(name, png("lime", kind=kind))
        playground.shows("#notice", f"{name} has become")
    files = playground.project()
    for place in "art/rock.png", "art/misnamed.png":
        picture = Image.open(io.BytesIO(files[place]))
        assert (picture.format, picture.convert("RGB").getcolors()) == ("PNG", [(24, (0, 255, 0))])


def test_a_zip_file_opens_as_a_project_of_its_own(tab):
    playground = tab()
    files = {"main.py": b"\xef\xbb\xbfzipped = 1\r\n", "art/a.png": png("red"), "old.txt": b"\xe8"}
    packed = {f"My game/{place}": data for place, data in files.items()}
    clutter = {"My game/": b"", "__MACOSX/._main.py": b"", "My game/.DS_Store": b""}
    playground.drop("From home.zip", zip_of(packed | clutter))
    playground.is_saved()
    assert playground.own_games() == ["From home"]
    assert playground.project() == files
    for bad, cause in (
        ({"main.py": b"", "large.dat": bytes(5_000_000)}, "at most 4,000,000 bytes"),
        ({"main.py": b"", "../out.py": b""}, "../out.py"),
        ({"notes.txt": b""}, "needs a main.py"),
    ):
        playground.drop("bad.zip", zip_of(bad))
        playground.shows("#notice", cause)


def test_a_link_carries_a_whole_game(tab):
    maker = tab("#example=submarine")
    maker.page.fill("#title", "Ponorka č. 2")
    maker.page.select_option("#board", "picosystem")
    friend = tab(maker.link().removeprefix(maker.site))
    assert friend.project() == files_of(programs()["submarine"])
    assert friend.page.input_value("#title") == "Ponorka č. 2"
    assert friend.page.input_value("#board") == "picosystem"

    maker.drop("noise.dat", random.Random(3).randbytes(50_000))
    maker.shows("#place", "noise.dat")
    assert maker.link() == ""
    maker.shows("#link-remark", "a link holds 64,000")


def test_a_bad_link_is_explained_and_changes_nothing(tab):
    playground = tab()
    playground.write("mine = 1\n")
    playground.is_saved()
    good = link_of({"main.py": PROGRAM.encode()})
    for address, cause in (
        (good[:-9], "damaged"),
        (good.replace("=1.", "=2."), "newer playground"),
        (link_of({"main.py": b""}, extra=b"more"), "damaged"),
        (link_of({"main.py": bytes(40_000_000)}), "more than 500,000 bytes"),
        ("#game=1." + "A" * 70_000, "at most 64,000"),
        (link_of({"main.py": b"", "../x.py": b""}), "../x.py"),
        ("#project=elsewhere", "use Share"),
    ):
        playground.page.evaluate("address => { location.hash = address }", address)
        playground.shows("#notice", cause)
        playground.click("OK")
        playground.shows(".cm-content", "mine = 1")


def test_a_link_and_stored_work_of_version_1_open_whole(tab):
    kept = json.loads((FIXTURES / "playground-project-1.json").read_text("utf-8"))
    files = {place: base64.b64decode(data) for place, data in kept["files"].items()}
    playground = tab((FIXTURES / "playground-link-1.txt").read_text().strip())
    assert playground.project() == files
    playground.page.evaluate(
        """async (kept) => {
            for (const [place, text] of Object.entries(kept.files))
                kept.files[place] = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
            const opening = indexedDB.open("picogame-playground", 1);
            await new Promise((done) => (opening.onsuccess = done));
            const change = opening.result.transaction("projects", "readwrite");
            change.objectStore("projects").put(kept);
            await new Promise((done) => (change.oncomplete = done));
        }""",
        kept,
    )
    playground = tab("")
    assert playground.page.input_value("#title") == kept["title"]
    assert playground.page.input_value("#board") == kept["board"]
    assert playground.project() == files


def test_the_keyboard_reaches_the_files_the_editor_and_the_game(tab):
    page = tab().page
    page.get_by_role("tab", name="main.py").focus()
    page.keyboard.press("ArrowRight")
    expect(page.get_by_role("tab", name="assets.toml")).to_be_focused()
    page.keyboard.press("Tab")
    expect(page.locator(".cm-content")).to_be_focused()
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(page.locator("#rename")).to_be_focused()


def test_it_fits_a_phone_and_a_tablet(new_page, site):
    page = new_page(viewport={"width": 390, "height": 844}, has_touch=True, is_mobile=True)
    page.route(PYTHON, lambda route: route.abort())
    Playground(page, site).open("#example=quest")
    page.evaluate("new Promise(requestAnimationFrame)")
    assert page.evaluate("scrollY") == 0
    for width, height in (360, 740), (820, 1180), (1180, 820):
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate("document.documentElement.scrollWidth") == width
        assert page.locator("#editor").bounding_box()["height"] > 200
