"""Our proportional font."""

import runpy
from pathlib import Path


def test_its_files_are_made_from_its_drawings():
    made = runpy.run_path(str(Path(__file__).parents[2] / "fonts/make_sans.py"))["files"]()
    assert len(made) == 2
    for path, text in made.items():
        assert path.read_text("utf-8") == text, "run fonts/make_sans.py"
