"""What to write in place of something that a board lacks, where there is a short answer."""

# fmt: off
_INSTEAD = {
    "__future__ typing typing_extensions":
        "a board skips annotations, so put the import in `try: ... except ImportError: pass`",
    "abc dataclasses types": "write a plain class",
    "asyncio": "copy Adafruit's asyncio and adafruit_ticks to the game's lib folder",
    "copy": "use `items[:]` or `dict(table)`",
    "datetime": "use time.localtime()",
    "enum": "use plain constants",
    "functools itertools operator": "write the loop",
    "heapq": "keep a sorted list, or use min()",
    "logging": "use print()",
    "os.path pathlib": 'join with "/", and try os.stat() to see whether a file exists',
    "pickle": "use json",
    "string": "write out the letters",
    "threading": "do the work a little in each frame",
    "math.cbrt": "use `x ** (1 / 3)`",
    "math.dist math.hypot": "use `math.sqrt(x * x + y * y)`",
    "math.inf math.nan": 'use `float("inf")` or `float("nan")`',
    "math.isclose": "use `abs(a - b) < 1e-6`",
    "math.isqrt": "use `int(math.sqrt(n))`",
    "math.log10 math.log2": "use `math.log(x, base)`",
    "math.tau": "use `2 * math.pi`",
    "random.choices": "call random.choice() in a loop",
    "random.gauss random.normalvariate random.triangular": "add up a few random.uniform()",
    "random.sample": "take `pool.pop(random.randrange(len(pool)))` in a loop",
    "random.shuffle": "swap each `items[i]` with `items[random.randrange(i + 1)]`",
    "random.Random": "use random.seed() and the module's own functions",
    "collections.Counter collections.defaultdict": "use a dict, with get() or setdefault()",
    "struct.Struct": "use struct.pack() and struct.unpack()",
    "os.makedirs": "use os.mkdir()",
    "os.environ": "use os.getenv()",
    "time.perf_counter time.process_time": "use time.monotonic()",
    "time.perf_counter_ns time.time_ns": "use time.monotonic_ns()",
    "time.sleep_ms time.sleep_us": "use time.sleep()",
    "time.ticks_ms": "use supervisor.ticks_ms()",
    "board.DISPLAY": "use picogame_game.display()",
    "exit quit": "use sys.exit()",
    "format": 'use `"{:spec}".format(value)`',
    "vars": "use `thing.__dict__`",
    "FileExistsError FileNotFoundError IOError IsADirectoryError PermissionError":
        "use OSError",
    "ModuleNotFoundError": "use ImportError",
    "json.JSONDecodeError UnicodeDecodeError": "use ValueError",
    "str.zfill": 'use `"%05d" % number`',
    "str.ljust": 'use `"%-8s" % text`',
    "str.rjust": 'use `"%8s" % text`',
    "str.capitalize str.title": "use `text[:1].upper() + text[1:]`",
    "str.casefold": "use lower()",
    "str.isalnum": "use isalpha() and isdigit()",
    "str.isdecimal str.isnumeric": "use isdigit()",
    "str.removeprefix str.removesuffix": "use a slice",
    "int.bit_count": 'use `bin(n).count("1")`',
    "int.bit_length": "use `len(bin(n)) - 2`",
    "float.is_integer int.is_integer": "use `x == int(x)`",
    "array.array.tobytes memoryview.tobytes": "use bytes()",
    "bytearray.copy": "use `data[:]`",
}
# fmt: on
_ADVICE = {name: advice for names, advice in _INSTEAD.items() for name in names.split()}


def advised(text: str, name: str) -> str:
    return f"{text}: {_ADVICE[name]}" if name in _ADVICE else text
