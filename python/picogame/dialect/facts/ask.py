"""A program for a board. It prints what the firmware has, for __main__.py to read."""

import time

MODULES = """analogio array asyncio audiocore audiomixer audiopwmio binascii builtins busdisplay
busio cmath collections digitalio displayio errno fontio fourwire gc hashlib heapq io json keypad
math microcontroller micropython os platform pwmio random re select storage struct supervisor
synthio sys terminalio time traceback warnings zlib"""
TYPES = """builtins.bytearray builtins.bytes builtins.dict builtins.float builtins.frozenset
builtins.int builtins.list builtins.memoryview builtins.range builtins.set builtins.str
builtins.tuple array.array collections.OrderedDict collections.deque"""

time.sleep(1)  # for the console to connect
print("<modules>")
help("modules")
print("</modules>")
for name in MODULES.split() + TYPES.split():
    module, _, member = name.partition(".")
    try:
        found = __import__(module)
    except ImportError:
        continue
    print("<members>", name, *dir(getattr(found, member) if member else found))
