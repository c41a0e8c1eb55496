"""Programs that fill a PicoPad's heap in different ways, each just too much and well within it."""

_START = """\
import board
import picogame as pg
scene = pg.Scene(pg.Display(board.DISPLAY), bytearray(5120))
"""
_PLAY = """
while True:
    scene.refresh()
"""
_OBJECTS = """
class Star:
    def __init__(self, number):
        self.x, self.y, self.name = number, number / 2, "star number %d" % number
sky = [[Star(20 * row + i) for i in range(20)] for row in range({})]
"""
_LATE = """
rows = [[0] * 100 for _ in range(150)]
for frame in range(30):
    scene.refresh()
map_of_the_world = bytearray({})
"""
_RULE = """
def rule_{0}(hero, foe):
    if hero.x + {0} > foe.x and hero.y - foe.y < foe.size * 2:
        hero.score, foe.health = hero.score + foe.worth, max(foe.health - hero.power, 0)
"""


def _rules(count: int) -> str:
    return "".join(map(_RULE.format, range(count)))


_KINDS = {
    "objects": (_OBJECTS.format, 80, 92),
    "sprites": (
        "dot = pg.Bitmap(bytes(2), 1, 1)\n"
        "dots = [[pg.Sprite(dot) for _ in range(32)] for _ in range({})]".format,
        88,
        100,
    ),
    "canvas": ("picture = pg.Canvas(320, {})".format, 212, 242),
    "late": (_LATE.format, 45_000, 62_000),
    "source": (_rules, 195, 250),
}
LIMITS = {
    f"{kind}_{outcome}": _START + write(size) + _PLAY
    for kind, (write, *sizes) in _KINDS.items()
    for outcome, size in zip(("fits", "fails"), sizes)
}
