# Written by picogame convert from rooms.world. [a38ef602 90d527de e0e8b898]
# fmt: off

VERSION = 2
SCENE = {
    'version': 2,
    'needs': (),
    'bg': 17169,
    'levels': (('town', 2596, 1160), ('cave', 3756, 773)),
    'file': (__file__[: __file__.rfind("/") + 1] + 'rooms_v2_0.dat'),
    'mapped': (),
}
