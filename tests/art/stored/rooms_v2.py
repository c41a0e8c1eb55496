# Written by picogame convert from rooms.world. [a38ef602 36f3ff51 87a994cb]
# fmt: off

VERSION = 2
SCENE = {
    'version': 2,
    'needs': (),
    'bg': 17169,
    'levels': (('town', 2596, 1152), ('cave', 3748, 769)),
    'file': (__file__[: __file__.rfind("/") + 1] + 'rooms_v2_0.bin'),
    'mapped': (),
}
