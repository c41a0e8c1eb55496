"""Times an exported game in headless Chromium, with RIGHT and LEFT held in turn.

Usage: page.py [GAME]
"""

import functools
import os
import shutil
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import psutil
from playwright.sync_api import Page, sync_playwright

ROOT = Path(__file__).parents[1]
SECONDS = 5  # in each direction
OFFLINE = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server"]


class Handler(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: object) -> None:
        pass


def busiest_thread() -> float:
    """The processor seconds of the worker, which depend little on other work."""
    threads = []
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            threads += process.threads() if "--type=renderer" in " ".join(process.cmdline()) else []
    return max(each.user_time + each.system_time for each in threads)


def reading(page: Page) -> tuple[float, int, float]:
    ms, frames = page.evaluate("[performance.now(), +document.body.dataset.frames]")
    return ms / 1000, frames, busiest_thread()


def measure(page: Page, address: str) -> None:
    page.goto(address)
    page.wait_for_function("document.body.dataset.frames > 0", polling=20, timeout=120_000)
    seconds, _, worker = reading(page)
    print(f"First frame: {seconds:.1f} s (the worker computed for {worker:.1f} s)")
    page.wait_for_timeout(1000)
    before = reading(page)
    for key in "ArrowRight", "ArrowLeft":
        page.keyboard.down(key)
        page.wait_for_timeout(1000 * SECONDS)
        page.keyboard.up(key)
    seconds, frames, worker = (new - old for new, old in zip(reading(page), before, strict=True))
    print(f"{frames / seconds:.1f} frames a second ({1000 * worker / frames:.1f} ms of the worker)")


def main() -> None:
    game = sys.argv[1] if sys.argv[1:] else ROOT / "examples/parallax"
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        options = "--standalone", "--pyodide", str(ROOT / "web/node_modules/pyodide"), "-o", folder
        subprocess.run([sys.executable, "-m", "picogame", "export", game, *options], check=True)
        print(f"The page alone: {Path(folder, 'index.html').stat().st_size / 1000:.0f} KB")
        server = ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Handler, directory=folder))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        chromium = os.environ.get("CHROMIUM") or shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=chromium, args=OFFLINE)
        measure(browser.new_page(), f"http://127.0.0.1:{server.server_port}/")


if __name__ == "__main__":
    main()
