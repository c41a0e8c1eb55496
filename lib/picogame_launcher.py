"""A menu of the games on the drive, which starts the chosen one on an empty heap."""

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence
    from typing import Any

    from picogame import Bitmap

ROOTS = ("demos", "games", "apps")


class App:
    """`entry` and `icon` are relative to `root`."""

    def __init__(
        self,
        root: str,
        entry: str,
        title: str,
        icon: "str | None" = None,
        author: str = "",
        category: str = "",
        players: int = 1,
        desc: str = "",
    ) -> None:
        self.root = root
        self.entry = entry
        self.title = title
        self.icon = icon
        self.author = author
        self.category = category
        self.players = players
        self.desc = desc


def scan(roots: "Iterable[str]" = ROOTS) -> "list[App]":
    """The apps in these folders, by title."""
    apps = []
    for root in roots:
        category = root.rstrip("/").split("/")[-1]
        for name in _listing(root):
            if name.startswith("picogame_") and name.endswith(".py"):
                apps.append(App(root, name, name[9:-3], category=category))
            elif not name.startswith("."):
                apps += _apps_in(root.rstrip("/") + "/" + name, name, category)
    return sorted(apps, key=lambda app: (app.title.lower(), app.root, app.entry))


def load_bmp(path: str) -> "Bitmap | None":
    """A small, uncompressed BMP as an opaque Bitmap. None if it is anything else."""
    import picogame_bmp

    try:
        with open(path, "rb") as file:
            return picogame_bmp.read(file)
    except Exception:  # each interpreter has its own for a file that is cut short
        return None


def run(
    apps: "Sequence[App] | None" = None, roots: "Iterable[str]" = ROOTS, title: str = "picogame"
) -> App:
    """Show the menu, and start what is chosen. Where that cannot be done, return it."""
    import picogame_next

    picogame_next.resume()
    error = picogame_next.last_error()
    news = error and "Last game: " + error
    from picogame_launcher_menu import Menu

    menu = Menu(scan(roots) if apps is None else list(apps), title, _icon)
    while True:
        app = menu.choose(news)
        root = _inside(os.getcwd(), app.root)
        entry = _inside(root, app.entry)
        try:
            os.stat(entry)
            break
        except OSError:
            news = "%s is missing" % entry
            print(news)
    menu.close()
    picogame_next.start(entry, root)
    return app


def main() -> App:
    return run()


def _inside(folder: str, path: str) -> str:
    path = path if path.startswith("/") else folder + "/" + path
    return "/" + "/".join(part for part in path.split("/") if part not in ("", "."))


def _icon(app: App) -> "Bitmap | None":
    return load_bmp(_inside(_inside(os.getcwd(), app.root), app.icon)) if app.icon else None


def _listing(folder: str) -> "list[str]":
    try:
        return os.listdir(folder)
    except OSError:
        return []


def _apps_in(folder: str, name: str, category: str) -> "list[App]":
    files = [file.lower() for file in _listing(folder)]
    for file in ("picogame.json", "metadata.json", "manifest.json", "game.json"):
        apps = []
        for record in _records(folder, file) if file in files else ():
            if isinstance(record, dict):
                entry, title = record.get("entry") or "code.py", record.get("title") or name
                if isinstance(entry, str) and isinstance(title, str):
                    apps.append(_described(App(folder, entry, title, category=category), record))
        if apps:
            return apps
    return [App(folder, "code.py", name, category=category)] if "code.py" in files else []


def _records(folder: str, name: str) -> "list[Any]":
    path = folder + "/" + name
    try:
        if name == "game.json":  # it holds all the levels too
            import picogame_json

            head = picogame_json.head(path, ("name", "icon", "launcher"))
            record = {"title": head.get("name"), "icon": head.get("icon")}
            if isinstance(head.get("launcher"), dict):
                record = dict(head["launcher"], **{k: v for k, v in record.items() if v})
            return [record]
        import json

        with open(path, "rb") as file:
            found = json.loads(file.read().lstrip(b"\xef\xbb\xbf"))
    except (OSError, ValueError, MemoryError):
        return []
    if name == "picogame.json" and isinstance(found, dict) and "apps" in found:
        return found["apps"] if isinstance(found["apps"], list) else []
    return [found]


def _described(app: App, record: "dict[str, Any]") -> App:
    for key in ("icon", "author", "category", "desc"):
        if record.get(key) and isinstance(record[key], str):
            setattr(app, key, record[key])
    try:
        app.players = int(record["players"])
    except (KeyError, TypeError, ValueError, OverflowError):
        pass
    return app
