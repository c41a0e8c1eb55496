"""Small programs, whose verdicts are those of CircuitPython 10.4 and MicroPython 1.28, emulated."""

import pytest

# Each stops both interpreters, on the line with the mark.
FAILING = [
    ("import dataclasses #!", "no module dataclasses"),
    ("from typing import TYPE_CHECKING #!", "no module typing"),
    ("import os, enum as e #!", "no module enum"),
    ("import os.path #!", "no module os.path"),
    ("from collections.abc import Sized #!", "no module collections.abc"),
    ("__import__('itertools') #!", "no module itertools"),
    ("def f():\n import copy #!\nf()", "no module copy"),
    ("import random\nrandom.shuffle([]) #!", "no random.shuffle: swap"),
    ("import random as r\nmix = r.sample #!", "no random.sample"),
    ("import random\nr = random\nr.choices([1]) #!", "no random.choices"),
    ("from math import sin, hypot as h #!", "no math.hypot"),
    ("from math import *\nsin(0)\nhypot(3, 4) #!", "no math.hypot"),
    ("from collections import defaultdict #!", "no collections.defaultdict"),
    ("import os\nos.path.exists('a') #!", "no os.path"),
    ("import time\ndef f(time): pass\ntime.perf_counter() #!", "no time.perf_counter"),
    ("import math\ndef f(h=math.hypot): pass #!", "no math.hypot"),
    ("import random\nrandom.shuffle = print #!", "attribute of random"),
    ("def f(): pass\nf.count = 0 #!", "attribute of a function"),
    ("format(1, 'x') #!", "no format"),
    ("try: open('none')\nexcept FileNotFoundError: pass #!", "use OSError"),
    ("str(7).zfill(3) #!", "no str.zfill"),
    ("def f(name): return name.ljust(8) #!\nf('a')", "no str.ljust"),
    ("(5).bit_count() #!", "no int.bit_count"),
    ("def f(x): return x.is_integer() #!\nf(1.0)", "is_integer"),
    ("data = bytearray(2)\ndata.pop() #!", "no bytearray.pop"),
    ("from array import array\na = array('h', [1])\na.index(1) #!", "no array.array.index"),
    ("from collections import deque\nd = deque((), 2)\nd.clear() #!", "deque.clear"),
    ("class A:\n def __init__(self):\n  self.b = bytearray(1)\n  self.b.clear() #!\nA()", "clear"),
    ("name = 'ab'\nname[::-1] #!", "step"),
    ("from collections import deque\ndeque() #!", "needs a size"),
    ("import json\njson.dumps(1, indent=2) #!", "no `indent=`"),
    ("def f(s): return s.split(maxsplit=1) #!\nf('a')", "no `maxsplit=`"),
    ("Point = tuple[int, int] #!", "only in annotations"),
    ("isinstance(1, int | float) #!", "no `|` for types"),
    ("x = 1\nmatch x: #!\n case 1: pass", "no `match`"),
    ("a = [1]\nb = (*a, 3) #!", "no `*` inside"),
    ("a = {}\nb = {**a} #!", "no `**` inside"),
    ("def f(a, /): pass #!", "no `/`"),
    ("x = '\\N{DEGREE SIGN}' #!", "unicode name escapes"),
    # Guards that guard against something else.
    ("try: import enum #!\nexcept OSError: pass", "enum"),
    ("try: from typing import cast\nexcept ImportError: pass\ncast(int, 1) #!", "cast is not"),
    ("try: import enum #!\nfinally: pass", "enum"),
    ("try: import enum #!\nexcept ImportError: raise", "enum"),
    ("try: import enum\nexcept ImportError: import typing #!", "typing"),
    ("try:\n import math\n math.dist #!\nexcept ImportError: pass", "dist"),
    ("try: import math\nexcept ImportError: pass\nelse: math.dist #!", "dist"),
    ("try: import ujson as json\nexcept ImportError: import json\njson.encoder #!", "encoder"),
    ("import math\ntry:\n def f(): math.dist #!\nexcept Exception: pass\nf()", "dist"),
    ("import math\nif hasattr(1, 'hp') or len('a'): math.dist #!", "dist"),
    ("import math, sys\nif sys.implementation.name != 'cpython': math.dist #!", "dist"),
    ("import math\nif __name__ == '__main__': math.dist #!", "dist"),
    ("import math\ndef f(): math.dist #!\ntry: f()\nexcept AttributeError: pass\nf()", "dist"),
    ("import math\nclass A:\n def go(self): math.dist #!\nfor a in [A()]: a.go()", "dist"),
    ("import math\ndef play(): math.dist #!\n{'play': play}['play']()", "dist"),
]

FINE = [
    "try: from typing import Any\nexcept ImportError: pass",
    "try: import enum\nexcept: enum = None",
    "try: import enum\nexcept (OSError, ImportError): pass\nelse: import typing",
    "try: import math\nexcept ImportError: import enum",
    "try:\n import enum, random\n random.shuffle([])\nexcept ImportError: pass",
    "try: import enum\nexcept ImportError: enum = None\nif enum: import typing",
    "try:\n import enum\n PC = True\nexcept ImportError:\n PC = False\nif PC: import typing",
    "try: from math import hypot\nexcept ImportError:\n def hypot(x, y): pass\nhypot(1, 2)",
    "import math\ntry: h = math.hypot\nexcept AttributeError: h = max",
    "try: FileNotFoundError\nexcept NameError: FileNotFoundError = OSError\nFileNotFoundError",
    "TYPE_CHECKING = False\nif TYPE_CHECKING: import typing",
    "if False: import typing",
    "try: import typing\nexcept ImportError: pass\nx: typing.Any = 1",
    "from collections import deque\ndeque((), 2), deque((), 2, 1)",
    "DEBUG = False\nif DEBUG: import pdb",
    "def f(a: list[int], b: int | None = None) -> dict[str, int]: pass\nx: set[int] = f([])",
    "import math\nif hasattr(math, 'hypot'): math.hypot(1, 2)",
    "import math\nh = math.hypot if hasattr(math, 'hypot') else max",
    "import math\nh = getattr(math, 'hypot', None)",
    "import math\nif 'hypot' in dir(math): math.hypot(1, 2)",
    "def f(s): return s.zfill(3) if hasattr(s, 'zfill') else s\nf('a')",
    "import sys\nif sys.implementation.name == 'cpython': import argparse",
    "import sys\nPC = sys.platform in ('linux', 'win32')\nif PC: import argparse",
    "import sys\ndef pc(): return sys.platform == 'linux'\nif pc(): import argparse",
    "import sys\ndef f():\n if sys.platform != 'linux': return\n import argparse\nf()",
    "import sys\ndef f(): import argparse\nif sys.platform == 'linux': f()",
    "def f(): import enum\ndef g(): f()\ntry: g()\nexcept Exception: pass",
    "class Deck:\n def shuffle(self): pass\ndef f(random): random.shuffle()\nf(Deck())",
    "import random\nclass R: shuffle = 1\nrandom = R\nrandom.shuffle",
    "class A:\n def title(self): pass\ndef f(a): a.title()\nf(A())",
    "def format(x): pass\nformat(1)",
    "def f():\n global vars\n vars = 1\nf()\nvars",
    "def f(items): return items[::-1]\nf([1])\n[1, 2][::2]",
    "x = 'ab'\nx = list(x)\nx[::-1]",
    "from micropython import const\nA = const(1)\nprint(*[A], *[2], sep='')\na, *b = 1, 2",
    "max([], default=0), sorted([1], key=abs), list(enumerate([1], start=1)), {} | {}",
    "import time\ntime.sleep(0)\nopen('main.py', 'rb').close()",
    "try: open('best.txt', 'w').close()\nexcept OSError: pass",
    "def save(): open('best.txt', 'w').close()\ntry: save()\nexcept OSError: pass",
]

# Each stops CircuitPython alone.
ONLY_MICROPYTHON = [
    "open('best.txt', 'w')",
    "MODE = 'ab'\nwith open('best.txt', mode=MODE): pass",
    "import os\nos.mkdir('new')",
    "def save(): open('best.txt', 'w')\ntry: save()\nexcept ValueError: pass",
    "import math\nmath.tau",
    "import heapq",
    "import time\ntime.ticks_ms()",
    "next(iter([]), None)",
    "import random\nrandom.seed()",
    "f'{f\"{1}\"}'",
]
ONLY_CIRCUITPYTHON = [
    "from __future__ import annotations",
    "import synthio",
    "(5).bit_length()",
    "(5).to_bytes(2, byteorder='big')",
]

both = pytest.mark.parametrize("interpreter", ["CircuitPython", "MicroPython"])


@both
@pytest.mark.parametrize(("source", "cause"), FAILING)
def test_lack_is_an_error_on_its_line(source, cause, interpreter, findings):
    (finding,) = findings(source, interpreter)
    line = source.partition("#!")[0].count("\n") + 1
    assert (finding.file, finding.line, finding.is_error) == ("main.py", line, True)
    assert cause in finding.text


@both
@pytest.mark.parametrize("source", FINE)
def test_program_that_runs_draws_nothing(source, interpreter, findings):
    assert findings(source, interpreter) == []


@pytest.mark.parametrize("source", ONLY_MICROPYTHON + ONLY_CIRCUITPYTHON)
def test_verdict_depends_on_the_interpreter(source, findings):
    assert bool(findings(source, "CircuitPython")) == (source in ONLY_MICROPYTHON)
    assert bool(findings(source, "MicroPython")) == (source in ONLY_CIRCUITPYTHON)
