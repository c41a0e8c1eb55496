"""Times the playground in headless Chromium: its opening, and Run after an edit.

First make the site, with `make playground ARGS=--no-serve`, and `make .venv/playwright`.
"""

import shutil
import statistics
import threading
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

SITE = Path(__file__).resolve().parents[1] / "build/playground"
RUNS = 5
SETTLING_MS = 4000  # in which the spare Python starts

# Seconds from a press of Run to the first picture.
RUN = """() => new Promise((resolve) => {
    const [stage, start] = [document.querySelector("#stage"), performance.now()];
    document.querySelector("#run").click();
    new MutationObserver(() => {
        if (stage.dataset.state === "playing") resolve((performance.now() - start) / 1000);
    }).observe(stage, { attributes: true });
})"""


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *message: object) -> None:
        pass


def type_at_start(page: Page, text: str) -> None:
    page.click(".cm-content")
    page.keyboard.press("Control+Home")
    page.keyboard.insert_text(text)


def after_an_edit(page: Page) -> float:
    page.wait_for_timeout(1000)
    type_at_start(page, "edited = 1\n")
    return float(page.evaluate(RUN))


def after_a_hang(page: Page, code: str) -> float:
    page.wait_for_timeout(SETTLING_MS)
    type_at_start(page, code)
    page.click("#run")
    page.wait_for_timeout(1000)
    page.click(".cm-content")
    page.keyboard.press("Control+Home")
    page.keyboard.press("Control+/")
    return float(page.evaluate(RUN))


def main() -> None:
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=str(SITE)))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    with sync_playwright() as playwright:
        options = ["--disable-background-networking", "--disable-component-update"]
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=options)
        page, start = browser.new_page(), time.monotonic()
        page.goto(f"http://127.0.0.1:{server.server_port}/")
        page.wait_for_selector("[data-state=playing]")
        print(f"{time.monotonic() - start:5.2f} s  opening")
        for name in "step-4", "quest", "submarine", "parallax":
            page.evaluate("name => { location.hash = `#example=${name}` }", name)
            page.wait_for_timeout(SETTLING_MS)
            times = [after_an_edit(page) for _ in range(RUNS)]
            print(f"{statistics.median(times):5.2f} s  {name}, at worst {max(times):.2f}")
        for code in "while True: pass\n", "sum(range(10 ** 12))\n":
            print(f"{after_a_hang(page, code):5.2f} s  parallax, after {code.strip()}")


if __name__ == "__main__":
    main()
