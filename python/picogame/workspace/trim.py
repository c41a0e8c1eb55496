"""Cuts the libraries down to what a game uses, since every line costs heap on a board.

The remainder of each goes beside it, as NAME.rest: a line of the names in it, then source.
picogame_rest loads that if one is asked for after all, as when the game is edited on the board.
"""

import ast
import builtins
import pickle
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from itertools import count
from string import ascii_lowercase

from picogame.files import Content
from picogame.workspace import shrink
from picogame.workspace.bundle import Bundle
from picogame.workspace.folder import module_name
from picogame.workspace.reach import LAZY_NAMES, Reach, bound_names
from picogame.workspace.target import ENGINE_MODULES

LOADER = "picogame_rest"
SUFFIX = ".rest"

_HOOK = f"def _rest(*asked): return __import__({LOADER!r}).find(globals(), asked)"
_STAR = re.compile(r"import\s*\*")
_WORTH_A_HOOK = 150  # characters of source, which take about as much heap as the hook


def trim(bundle: Bundle, libraries: Mapping[str, Content]) -> None:
    """Trim the libraries of a linked bundle."""
    places = {
        name: place
        for place, module in bundle.modules.items()
        if module.is_library
        and (name := module_name(place)).startswith(("picogame_", "picogame3d"))
        and name not in ENGINE_MODULES
    }
    trees = {name: _parse(bundle.modules[place].source) for name, place in places.items()}
    _name_late_imports(bundle, trees)
    if any(p.endswith(".mpy") and module_name(p) not in ENGINE_MODULES for p in bundle.data):
        return  # what bytecode uses cannot be read
    game = [module.tree for place, module in bundle.modules.items() if place not in places.values()]
    reach = Reach(game, trees)
    for name in sorted(reach.loaded):
        place, tree = places[name], trees[name]
        parts = [*tree.body, *(m for part in tree.body for m in reach.optional_methods(part))]
        source, rest = _trimmed(tree, frozenset(parts) - reach.parts)
        if rest:
            bundle.data[place.removesuffix(".py") + SUFFIX] = rest.encode()
        bundle.modules[place] = replace(bundle.modules[place], source=source)
    if any(place.endswith(SUFFIX) for place in bundle.data):
        bundle.link(libraries, LOADER)


def _name_late_imports(bundle: Bundle, libraries: Mapping[str, ast.Module]) -> None:
    """CircuitPython's `import *` ignores __all__, and so misses what a library loads late."""
    game = {place: each for place, each in bundle.modules.items() if not each.is_library}
    starred = {place: each for place, each in game.items() if _STAR.search(each.source)}
    nodes = (node for each in game.values() if starred for node in ast.walk(each.tree))
    used = {node.id for node in nodes if isinstance(node, ast.Name)}
    for place, module in starred.items():
        edits: dict[ast.expr | ast.stmt, str] = {}
        for node in ast.walk(module.tree):
            match node:
                case ast.ImportFrom(str(name), [ast.alias("*")], 0) if name in libraries:
                    if late := ", ".join(sorted(used & _late_names(libraries[name]))):
                        edits[node] = f"from {name} import *; from {name} import {late}"
        bundle.modules[place] = module.edited(edits)


def _late_names(library: ast.Module) -> set[str]:
    hooks = (part for part in library.body if getattr(part, "name", "") == LAZY_NAMES)
    return {name for hook in hooks for name in bound_names(hook)}


@lru_cache(256)
def _parse(source: str) -> ast.Module:
    """Each imported name gets a statement of its own, and what only served type checkers goes."""
    tree = shrink.parse(source)
    body, tree.body = tree.body, []
    for statement in body:
        match statement:
            case ast.ImportFrom(module, names, level):
                tree.body += [ast.ImportFrom(module, [alias], level) for alias in names]
            case _ if bound_names(statement) != ["TYPE_CHECKING"]:
                tree.body.append(statement)
    return ast.fix_missing_locations(tree)


@lru_cache(256)
def _trimmed(tree: ast.Module, unreached: frozenset[ast.AST]) -> tuple[str, str]:
    """Its source, and the text of its rest."""
    tree, unreached = pickle.loads(pickle.dumps((tree, unreached)))  # other games share the first
    _shorten_locals(tree)
    for function in _functions(tree):
        _OneAtATime().visit(function)
    rest = _cut(tree, unreached)
    return ast.unparse(tree), rest


def _cut(tree: ast.Module, unreached: frozenset[ast.AST]) -> str:
    """Take what is not reached out of a module, and return it as the text of its rest."""
    names: list[str] = []
    rest: list[ast.stmt] = []
    lost_methods: dict[ast.ClassDef, list[ast.FunctionDef | ast.AsyncFunctionDef]] = {}
    for part in tree.body:
        if part in unreached:
            names += bound_names(part)
            rest.append(part)
        elif isinstance(part, ast.ClassDef) and (lost := _methods_among(part, unreached)):
            lost_methods[part] = lost
            names += [method.name for method in lost]
            rest += _reunion(part.name, lost)
    source = shrink.stripped(ast.Module(rest, []))
    if len(source) < _WORTH_A_HOOK:
        return ""
    hook, attach = ast.parse(f"{_HOOK}\n{LAZY_NAMES} = _rest").body
    for owner, lost in lost_methods.items():
        owner.body = [node for node in owner.body if node not in lost]
        if not _ask_the_rest(owner):
            owner.body.append(attach)
    tree.body = [hook, attach, *(part for part in tree.body if part not in unreached)]
    _ask_the_rest(tree)
    return " ".join(names) + "\n" + source


def _methods_among(
    owner: ast.ClassDef, nodes: frozenset[ast.AST]
) -> list[ast.FunctionDef | ast.AsyncFunctionDef]:
    methods = (m for m in owner.body if isinstance(m, ast.FunctionDef | ast.AsyncFunctionDef))
    return [method for method in methods if method in nodes]


def _reunion(owner: str, methods: list[ast.FunctionDef | ast.AsyncFunctionDef]) -> list[ast.stmt]:
    """Code that gives a class its methods back."""
    lines = (f"{owner}.{method.name} = _Methods.{method.name}" for method in methods)
    code = ast.parse("\n".join(["class _Methods: pass", *lines, "del _Methods"])).body
    assert isinstance(code[0], ast.ClassDef)
    code[0].body = [*methods]
    return code


def _ask_the_rest(owner: ast.Module | ast.ClassDef) -> bool:
    """Its own __getattr__, if it has one, takes the place of the hook, and so must call that."""
    for part in owner.body:
        if isinstance(part, ast.FunctionDef) and part.name == LAZY_NAMES:
            _AskTheRest(ast.unparse(part.args)).visit(part)
            return True
    return False


class _AskTheRest(ast.NodeTransformer):
    def __init__(self, parameters: str) -> None:
        self._parameters = parameters

    def visit_Raise(self, node: ast.Raise) -> ast.stmt:
        return ast.parse(f"return _rest({self._parameters})").body[0]


class _OneAtATime(ast.NodeTransformer):
    """CircuitPython allocates a tuple for `a, b, c = x, y, z`. Three statements need none."""

    def visit_Assign(self, node: ast.Assign) -> ast.Assign | list[ast.Assign]:
        match node:
            case ast.Assign([ast.Tuple([_, _, _, *_] as places)], ast.Tuple(values)):
                if len(places) == len(values) and _are_independent(places, values):
                    pairs = zip(places, values, strict=True)
                    return [ast.copy_location(ast.Assign([to], value), node) for to, value in pairs]
        return node


def _are_independent(places: list[ast.expr], values: list[ast.expr]) -> bool:
    """Whether storing a value cannot change a later one."""
    later = [node for value in values[1:] for node in ast.walk(value)]
    names = {place.id for place in places if isinstance(place, ast.Name)}
    reads = ast.Call if len(names) == len(places) else ast.Call | ast.Attribute | ast.Subscript
    return not (
        any(isinstance(node, ast.Starred) for node in (*places, *values))
        or any(isinstance(place, ast.Tuple) for place in places)
        or any(isinstance(node, reads) or getattr(node, "id", "") in names for node in later)
    )


def _shorten_locals(tree: ast.Module) -> None:
    """A board that compiles a name keeps it for good, so all functions share the same few."""
    outer = {*dir(builtins), *_bound_by(tree)}
    keywords = {node.arg for node in ast.walk(tree) if isinstance(node, ast.keyword)}
    for function in _functions(tree):
        unseen = [arg for arg in _private_parameters(function) if arg.arg not in keywords]
        nodes = [node for node in ast.walk(function) if node not in unseen]
        names = [node for node in nodes if isinstance(node, ast.Name)]
        fixed = outer.union(*map(_fixed_names, nodes))
        stored = [name.id for name in names if isinstance(name.ctx, ast.Store)]
        own = dict.fromkeys([*(arg.arg for arg in unseen), *stored])
        local = [name for name in own if name not in fixed]
        taken = fixed | {name.id for name in names} - set(local)
        short = dict(zip(local, (n for n in _short_names() if n not in taken), strict=False))
        for name in names:
            name.id = short.get(name.id, name.id)
        for arg in unseen:
            arg.arg = short.get(arg.arg, arg.arg)


def _private_parameters(function: ast.AST) -> list[ast.arg]:
    """Those that only the library itself could give by name."""
    match function:
        case ast.FunctionDef(name, ast.arguments(args=args, defaults=[])):
            return [arg for arg in args if arg.arg != "self" and re.match("_[^_]", name)]
    return []


def _functions(node: ast.AST) -> Iterator[ast.AST]:
    """The outermost ones."""
    for child in ast.iter_child_nodes(node):
        is_function = isinstance(child, ast.FunctionDef | ast.AsyncFunctionDef)
        yield from [child] if is_function else _functions(child)


def _bound_by(node: ast.AST) -> Iterator[str]:
    """The names that a module binds outside its functions and classes."""
    for child in ast.iter_child_nodes(node):
        yield from [child.id] if isinstance(child, ast.Name) else _fixed_names(child)
        if not isinstance(child, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            yield from _bound_by(child)


def _fixed_names(node: ast.AST) -> list[str]:
    """Names that are bound otherwise than by assignment, or that code elsewhere can see."""
    match node:
        case ast.arg(name) | ast.ExceptHandler(_, str(name)):
            return [name]
        case ast.FunctionDef(name) | ast.AsyncFunctionDef(name):
            return [name]
        case ast.ClassDef(name, body=body):
            return [name, *(bound for statement in body for bound in bound_names(statement))]
        case ast.Global(names) | ast.Nonlocal(names):
            return names
        case ast.Import() | ast.ImportFrom():
            return bound_names(node)
    return []


def _short_names() -> Iterator[str]:
    yield from ascii_lowercase
    yield from (f"a{number}" for number in count())
