"""The whole check of a game's Python."""

import ast
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from picogame.dialect import syntax
from picogame.dialect.conditions import Answers, Questions
from picogame.dialect.flow import Lack, Unit, Walk, met, new_units
from picogame.dialect.interpreter import Interpreter, is_micropythons, libraries
from picogame.dialect.lacks import Game, Lacks
from picogame.dialect.names import Names
from picogame.dialect.writes import opens_the_drive, writes
from picogame.findings import Finding
from picogame.workspace.bundle import Bundle
from picogame.workspace.errors import ProjectError
from picogame.workspace.folder import module_name
from picogame.workspace.references import imports
from picogame.workspace.target import BOOT


class Fatal(Finding):
    """The game would not even start, on any firmware."""


def syntax_findings(bundle: Bundle, interpreter: str) -> list[Finding]:
    return [
        Fatal(f"{interpreter} {cause}", place, line)
        for place in sorted(bundle.named)
        for line, cause in sorted(syntax.errors(bundle.modules[place]))
    ]


def lack_findings(bundle: Bundle, interpreter: Interpreter) -> list[Finding]:
    """In the order of their files and lines."""
    units = new_units()
    for walk in _walks(bundle, interpreter, units):
        walk.start(bundle.modules[walk.place].tree)
    starts = [bundle.program, BOOT, *filter(bundle.is_computed, bundle.named)]
    findings = set(_hidden(bundle, interpreter))
    for (lack, place, line, _), is_called in met(units, starts):
        # A library holds more than one game needs, and ours find their way on any board.
        if place.startswith("lib/") and not is_called or module_name(place) in libraries():
            continue
        kind = Fatal if is_called and lack.module in bundle.needs else Finding
        text = lack.text if is_called else f"{lack.text} (nothing seems to call this function)"
        findings.add(kind(text, place, line, lack.is_sure and is_called))
    return sorted(findings, key=lambda finding: (finding.file, finding.line, finding.text))


def _hidden(bundle: Bundle, interpreter: Interpreter) -> Iterator[Finding]:
    for place in bundle.own_modules:
        name = module_name(place).partition(".")[0]
        if name in interpreter.unhideable and name in bundle.imported:
            yield Fatal(f"{interpreter.name} would import its own {name}: rename this file", place)


def _walks(
    bundle: Bundle, interpreter: Interpreter, units: dict[str, list[Unit]]
) -> Iterator[Walk]:
    own = set(filter(bundle.has, bundle.imported))

    def locate(module: str) -> str:
        name = module.partition(".")[0]
        return f".{module}" if name in own else module if name in interpreter.modules else ""

    modules = {place: Names(bundle.modules[place].tree, locate) for place in sorted(bundle.named)}
    questions = Questions(modules.values())
    strangers = bundle.imported - own - interpreter.modules
    game = Game(
        interpreter,
        own,
        attributes={name for names in modules.values() for name in names.attributes},
        probed=questions.probed,
        globals={name for names in modules.values() for name in names.globals},
        has_strangers=not all(interpreter.is_hopeless(n) or is_micropythons(n) for n in strangers)
        or any(place.endswith(".mpy") and "picogame" not in place for place in bundle.data),
    )
    is_read_only = interpreter.is_circuitpython and not opens_the_drive(modules.values())

    def lacks(of_python: Lacks, names: Names, node: ast.AST) -> Iterator[Lack]:
        yield from of_python(node)
        if is_read_only and isinstance(node, ast.Call):
            yield from writes(node, names)

    def imported(importer: str, node: ast.AST) -> list[str]:
        return [place for wanted in imports(node) for place in bundle.resolve(importer, wanted)]

    for place, names in modules.items():
        yield Walk(
            place,
            names,
            questions,
            Answers(names, interpreter, place in (bundle.program, BOOT)),
            partial(lacks, Lacks(game, names), names),
            partial(imported, place),
            units,
        )


def check(game: Path, interpreter: Interpreter) -> list[Finding]:
    """All that the board's Python has against a program, or a folder with one."""
    try:
        bundle = Bundle(game, only_named=True)
        return syntax_findings(bundle, interpreter.name) + lack_findings(bundle, interpreter)
    except (OSError, ProjectError) as error:
        return [Fatal(str(error))]
    except RecursionError:
        return [Finding("the code nests too deeply to be checked", is_error=False)]
