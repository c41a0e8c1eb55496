"""Times the playground in headless Chromium: its opening, and Run after an edit.

First make the site, with `make playground ARGS=--no-serve`, and `make .venv/playwright`.
"""

import shutil
import statistics
import threading
import time
from collections.abc import Callable
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import psutil
from playwright.sync_api import Page, sync_playwright

SITE = Path(__file__).resolve().parents[1] / "build/playground"
RUNS = 3
SETTLING_MS = 4000  # in which the spare Python starts

# Presses Run, and waits for the first picture.
RUN = """() => new Promise((resolve) => {
    const stage = document.querySelector("#stage");
    document.querySelector("#run").click();
    new MutationObserver(() => {
        if (stage.dataset.state === "playing") resolve();
    }).observe(stage, { attributes: true });
})"""


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *message: object) -> None:
        pass


def timed(wait: Callable[[], object]) -> tuple[float, float]:
    """Seconds by the clock, and of the whole browser's processor time."""

    def now() -> tuple[float, float]:
        processes = psutil.Process().children(recursive=True)
        return time.monotonic(), sum(sum(each.cpu_times()[:4]) for each in processes)

    before, _, after = now(), wait(), now()
    return after[0] - before[0], after[1] - before[1]


def report(name: str, times: list[tuple[float, float]]) -> None:
    seconds, processor = map(statistics.median, zip(*times, strict=True))
    print(f"{seconds:5.2f} s, {processor:5.2f} s of processor time: {name}", flush=True)


def type_at_start(page: Page, text: str) -> None:
    page.click(".cm-content")
    page.keyboard.press("Control+Home")
    page.keyboard.insert_text(text)


def after_an_edit(page: Page) -> tuple[float, float]:
    page.wait_for_selector("#time:has-text('ms')")
    type_at_start(page, "edited = 1\n")
    return timed(lambda: page.evaluate(RUN))


def after_a_hang(page: Page, code: str) -> tuple[float, float]:
    page.wait_for_timeout(SETTLING_MS)
    type_at_start(page, code)
    page.click("#run")
    page.wait_for_timeout(1000)
    page.click(".cm-content")
    page.keyboard.press("Control+Home")
    page.keyboard.press("Control+/")
    return timed(lambda: page.evaluate(RUN))


def main() -> None:
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=str(SITE)))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    with sync_playwright() as playwright:
        options = ["--disable-background-networking", "--disable-component-update"]
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=options)
        page, address = browser.new_page(), f"http://127.0.0.1:{server.server_port}/"
        page.set_default_timeout(0)
        playing = partial(page.wait_for_selector, "[data-state=playing]")
        report("opening", [timed(lambda: (page.goto(address), playing()))])
        for name in "step-4", "quest", "submarine", "parallax":
            page.evaluate("name => { location.hash = `#example=${name}` }", name)
            page.wait_for_timeout(SETTLING_MS)
            report(name, [after_an_edit(page) for _ in range(RUNS)])
        for code in "while True: pass\n", "sum(range(10 ** 12))\n":
            report(f"parallax, after {code.strip()}", [after_a_hang(page, code)])


if __name__ == "__main__":
    main()
