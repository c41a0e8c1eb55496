import copy
import operator
import random

import pytest
from picogame.sim.repeatable import FrozenSet, Set

ORDERS = """
    import gc, random, picogame as pg
    from helper import WORDS
    class Enemy:
        def __init__(self, n): self.n = n
    class Named:
        def __hash__(self): return hash(("name", None))
    dot = pg.Bitmap(bytearray(2), 1, 1)
    enemies = {Enemy(n) for n in range(20)}
    sprites = set(pg.Sprite(dot, n, 0) for n in range(20))
    seen = [
        [each.n for each in enemies], [each.x for each in sprites], sprites.pop().x,
        [word for word in {"ant", "bee", "cow", "dog", "eel"}], WORDS, frozenset("abcdef") - {"c"},
        list(eval("{'one', 'two', 'three', 'four'}")), sorted(map(id, enemies)), id([]),
        [hash(each) for each in ("a", b"a", None, dot, Enemy, (Enemy(1), "a"), dot.__eq__)],
        random.Random().random(), hash(Named()), gc.mem_free(),
    ]
    print(seen)
"""


def test_the_command_and_a_test_see_the_same_run(program, headless, played, monkeypatch):
    program("WORDS = {(word, None) for word in 'a b c d e f'.split()}", "helper.py", "")
    runs = {f"{played(ORDERS)['seen']}\n" for _ in range(2)}
    for hash_seed in "12":
        monkeypatch.setenv("PYTHONHASHSEED", hash_seed)
        runs.add(headless("game").stdout)
    assert len(runs) == 1


def test_equal_things_still_hash_alike_and_others_have_their_own_id(played):
    body = """
        class Key:
            def __hash__(self): return hash("door")
            def __eq__(self, other): return other == "door"
        set = None
        keys = [Key() for _ in range(50)]
        right = (
            {"door": True}[Key()], hash(Key()) == hash("door"), hash(1) == hash(1.0) == 1,
            len({id(key) for key in keys * 2}) == 50, isinstance({1: 2}.keys() & {1}, type({1})),
        )
    """
    assert played(body)["right"] == (True,) * 5


def test_free_memory_does_not_wait_for_the_collector(played):
    body = """
        import gc, picogame as pg
        before = 0
        before = gc.mem_free()
        cycle = [pg.Canvas(50, 50)]
        cycle.append(cycle)
        del cycle
        lost = before - gc.mem_free()
    """
    assert played(body)["lost"] == 0


@pytest.mark.parametrize(("kind", "model_kind"), [(Set, set), (FrozenSet, frozenset)])
def test_a_set_has_the_members_that_cpythons_would(kind, model_kind):
    chance = random.Random(1)
    operators = [
        getattr(operator, f"__{i}{o}__") for i in ("", "i") for o in ["or", "and", "sub", "xor"]
    ]
    methods = ["union", "intersection", "difference", "symmetric_difference"]
    updates = ["update", *(f"{name}_update" for name in methods[1:])] * (kind is Set)
    ours, model = kind(), model_kind()
    for _ in range(2000):
        others = chance.choices(range(12), k=chance.randrange(8))
        operate, name = chance.choice(operators), chance.choice(methods + updates)
        assert operate(set(others), ours) == operate(set(others), model)
        assert getattr(ours, name)(iter(others)) == getattr(model, name)(others)
        assert sorted(ours) == sorted(model)
        ours, model = operate(ours, set(others)), operate(model, set(others))
        if kind is Set:
            for name in "add", "remove", "add", "discard":
                member = chance.randrange(12) if name != "remove" else min(model)
                assert getattr(ours, name)(member) == getattr(model, name)(member)
            if model:
                model.remove(ours.pop())
        assert (type(ours), ours, sorted(ours)) == (kind, model, sorted(model))


def test_a_set_keeps_the_order_of_arrival():
    letters = Set("hello")
    letters -= {"e"}
    assert repr(copy.deepcopy(letters | Set("ah"))) == "{'h', 'l', 'o', 'a'}"
    letters -= letters
    assert (repr(letters), repr(FrozenSet("a"))) == ("set()", "frozenset({'a'})")
