"""Makes the playground, a static site, and serves it."""

import json
import subprocess
import tempfile
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import click
import content
import toolkit
import typeface
from picogame.web import pyodide

HERE = Path(__file__).resolve().parent
WEB, ROOT = HERE.parents[:2]
_MARK = "catalog.json"
_STARS = ROOT / "examples/breakout/art/stars.png"


def build(site: Path) -> None:
    if site.exists() and any(site.iterdir()) and not (site / _MARK).exists():
        raise click.ClickException(f"{site} holds other files: choose another folder")
    with tempfile.TemporaryDirectory() as folder:
        scripts, converted = Path(folder, "scripts"), Path(folder, "converted")
        entries = (HERE / f"{name}.ts" for name in ("page", "frame", "mpy_cross"))
        subprocess.run(["node", WEB / "bundle.js", scripts, *entries], check=True)
        examples = content.examples()
        files = content.files(examples, converted)
        files |= {name: (scripts / name).read_bytes() for name in ("page.js", "page.css")}
        files |= {name: (HERE / name).read_bytes() for name in ("index.html", "icon.svg")}
        python = pyodide.files(WEB / "node_modules/pyodide")
        files |= {f"pyodide/{name}": data for name, data in python.items()}
        files |= {
            _MARK: json.dumps(content.catalog(examples)).encode(),
            "frame.html": _frame(scripts),
            "pixels.woff": typeface.woff(),
            "stars.png": _STARS.read_bytes(),
            "picogame.zip": toolkit.archive(scripts / "mpy_cross.js", converted),
            "licenses.txt": toolkit.licenses(),
        }
    for name, data in files.items():
        (site / name).parent.mkdir(parents=True, exist_ok=True)
        (site / name).write_bytes(data)


def _frame(scripts: Path) -> bytes:
    """One file, as the frame may fetch nothing."""
    before, between, after = (HERE / "frame.html").read_bytes().split(b"/* inlined */")
    style, script = ((scripts / name).read_bytes() for name in ("frame.css", "frame.js"))
    return b"".join([before, style, between, script, after])


class _Handler(SimpleHTTPRequestHandler):
    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")  # or a new build would meet old files
        super().end_headers()

    def log_message(self, *message: object) -> None:
        pass


def _serve(site: Path, host: str, port: int) -> None:
    try:
        server = ThreadingHTTPServer((host, port), partial(_Handler, directory=str(site)))
    except OSError as error:
        raise click.ClickException(
            f"cannot serve on {host}:{port}: {error.strerror}. Choose another with --port"
        ) from error
    with server, suppress(KeyboardInterrupt):
        click.echo(f"The playground is at http://{host}:{server.server_port}/ until Ctrl+C.")
        server.serve_forever()


@click.command(help=__doc__)
@click.option("-o", "site", type=Path, default=ROOT / "build/playground", help="The folder.")
@click.option("--serve/--no-serve", default=True, help="Serve it afterwards.")
@click.option("--host", default="localhost", help="0.0.0.0 lets a tablet on your network in.")
@click.option("--port", type=click.IntRange(0, 65535), default=8000)
def main(site: Path, serve: bool, host: str, port: int) -> None:
    build(site)
    click.echo(f"Made {site}.")
    if serve:
        _serve(site, host, port)


if __name__ == "__main__":
    main()
