"""Random games save on a model of flash that loses power, and are held to a plain dict.

    micropython save_model.py nvm|partition|littlefs|fat SEED SAVES CUTS

It runs on MicroPython for that interpreter's struct, and for its real littlefs and FAT.
"""

# ruff: noqa: B905, SIM105, UP031

import os
import random
import sys

import vfs

sys.path.insert(0, os.getcwd() + "/../../lib")

import picogame_save  # noqa: E402

SECTOR, PAGE = 4096, 256
IO_ERROR = -5
CODES = {"B": 255, "h": 32767, "I": 0x3FFFFFFF}


class PowerCut(BaseException):
    pass


class Power:
    """Counts the steps of flash work down to a cut. After it, no write has any effect."""

    left = None
    on = True
    casualty = None  # the chip that was being written at the cut

    @classmethod
    def fails(cls, chip):
        if not cls.on:
            raise PowerCut
        if cls.left is None:
            return False
        cls.left -= 1
        if cls.left < 0:
            cls.on, cls.casualty = False, chip
        return not cls.on


def noise(size):
    return bytes(random.getrandbits(8) for _ in range(size))


class Chip:
    """NOR flash: an erase sets a sector's bits, and programming clears bits, a page at a time."""

    def __init__(self, size):
        self.data = bytearray(b"\xff" * size)
        self.erases = 0

    def erase(self, at):
        self.erases += 1
        if Power.fails(self):
            for i, bits in enumerate(noise(SECTOR)):
                self.data[at + i] |= bits
            raise PowerCut
        self.data[at : at + SECTOR] = b"\xff" * SECTOR

    def program(self, at, data):
        data = bytes(data)
        while data:
            room = PAGE - at % PAGE
            page, data = data[:room], data[room:]
            assert self.data[at : at + len(page)] == b"\xff" * len(page) or not Power.on
            if Power.fails(self):
                done = random.randrange(len(page) + 1)  # up to any byte, or any of the bits
                stuck = random.choice([bytes(done) + b"\xff" * len(page), noise(len(page))])
                self.data[at : at + len(page)] = bytes(a | b for a, b in zip(page, stuck))
                raise PowerCut
            self.data[at : at + len(page)] = page
            at += len(page)


class Nvm(Chip):
    """CircuitPython's on the RP2: a write over anything but 0xFF rewrites the whole sector."""

    rewriting = False

    def __len__(self):
        return SECTOR

    def __getitem__(self, where):
        return self.data[where]

    def __setitem__(self, where, data):
        assert where.stop - where.start == len(data) and where.stop <= SECTOR
        if self.data[where] == b"\xff" * len(data):
            self.program(where.start, data)
        else:
            image = bytearray(self.data)
            image[where] = data
            self.rewriting = True
            self.erase(0)
            self.program(0, image)
            self.rewriting = False


class Driver:
    """A block device. It ends with the power, so that no file left open is closed later."""

    def __init__(self, disk):
        self.disk = disk
        self.alive = True

    def readblocks(self, block, buffer, offset=0):
        at = block * self.disk.BLOCK + offset
        if not self.reaches(at + len(buffer)):
            return IO_ERROR
        buffer[:] = self.disk.data[at : at + len(buffer)]
        return 0

    def writeblocks(self, block, buffer, offset=0):
        at = block * self.disk.BLOCK + offset
        if not self.reaches(at + len(buffer)):
            return IO_ERROR
        self.disk.write(at, buffer)
        return 0

    def reaches(self, end):
        return self.alive and end <= len(self.disk.data)

    def ioctl(self, operation, block):
        if not self.alive:
            return 0
        if operation == 6:
            self.disk.erase(block * SECTOR)
        return {4: len(self.disk.data) // self.disk.BLOCK, 5: self.disk.BLOCK}.get(operation, 0)


class LittlefsFlash(Chip):
    BLOCK = SECTOR
    write = Chip.program


class Partition(Chip):
    """CircuitPython's /saves: writing a block erases its sector, and seven other blocks with it."""

    BLOCK = 512

    def write(self, at, data):
        for start in range(at - at % SECTOR, at + len(data), SECTOR):
            image = self.data[start : start + SECTOR]
            first, last = max(at, start), min(at + len(data), start + SECTOR)
            image[first - start : last - start] = data[first - at : last - at]
            self.erase(start)
            self.program(start, image)


class Card(Chip):
    """A disk that writes each block whole or not at all, as an SD card should."""

    BLOCK = 512

    def write(self, at, data):
        for start in range(0, len(data), self.BLOCK):
            if Power.fails(self):
                raise PowerCut
            self.data[at + start : at + start + self.BLOCK] = data[start : start + self.BLOCK]


DISKS = {"partition": Partition, "littlefs": LittlefsFlash, "fat": Card}


class Microcontroller:
    nvm = None


sys.modules["microcontroller"] = Microcontroller


class Board:
    def __init__(self, kind):
        self.kind = kind
        self.nvm = Microcontroller.nvm = Nvm(SECTOR) if kind in ("nvm", "partition") else None
        self.foreign = {}
        if self.nvm:
            for _ in range(random.randrange(3)):
                self.keep_own_data(random.choice([0, random.randrange(SECTOR - 100)]))
        if kind != "nvm":
            self.disk = DISKS[kind](40 * SECTOR)
            self.system = vfs.VfsLfs2 if kind == "littlefs" else vfs.VfsFat
            self.driver = Driver(self.disk)
            self.system.mkfs(self.driver)
            self.mount()

    def mount(self):
        if self.kind == "nvm":
            return
        self.driver.alive, self.driver = False, Driver(self.disk)
        place = "/saves" if self.nvm else "/flash"
        try:
            vfs.umount(place)
        except OSError:
            pass
        try:
            vfs.mount(self.system(self.driver), place)
        except OSError:
            assert self.nvm  # a cut can ruin the partition
        if not self.nvm:
            os.chdir(place)

    def keep_own_data(self, at):
        """Another program writes to erased memory, anywhere but in the log."""
        import picogame_save_nvm

        start = picogame_save_nvm._find()
        end = picogame_save_nvm._replay(b"", start)[2]
        size = random.randint(4, 100)
        first = random.choice([b"M", b"\xdf"] if at != end else [b"M"])
        data = first + random.choice([noise(size), bytes(size), b"\xff" * 12]) + b"E"
        erased = self.nvm.data[at : at + len(data)] == b"\xff" * len(data)
        if erased and (at >= end or at + len(data) <= start):
            self.nvm.data[at : at + len(data)] = data
            self.foreign[at] = data

    def disown_a_torn_head(self):
        """Nothing tells it from a program's own data, so it stays."""
        import picogame_save_nvm

        for at in range(0, SECTOR if picogame_save_nvm._find() < 0 else 0, 16):
            if self.nvm.data[at] == 0xDF and at not in self.foreign:
                self.foreign[at] = bytes(self.nvm.data[at : at + 6])

    def sure_room(self):
        """The bytes that saves can count on."""
        if not self.nvm:
            return 20000
        edges = [0] + sorted(self.foreign) + [SECTOR]
        return max(b - a for a, b in zip(edges, edges[1:])) - (200 if self.foreign else 6)


def random_field():
    code = random.choice(list(CODES))
    count = random.choice([3, 20, 100, 100, 1000, random.randint(2, 2500)])
    return random.choice(
        [(code, 0), (code, 1), ("4" + code, (0,) * 4), ("%ds" % count, bytes(count))]
    )


def random_value(code, old):
    if isinstance(old, bytes):
        size = min(random.choice([1, 1, 4, 30, len(old)]), len(old))
        at = random.randint(0, len(old) - size)
        part = random.choice([noise(min(size, 50)), b"\xff", b"\0", b"PG\2"]) * size
        return old[:at] + part[:size] + old[at + size :]
    if isinstance(old, tuple):
        return tuple(random_value(code, item) for item in old)
    return random.randint(0, CODES[code[-1]])


class Game:
    def __init__(self, number):
        self.key, self.offset = "game %d" % (number // 2), number % 2
        self.schema = {}
        self.stored = {}
        self.size = 0
        self.add_fields(random.randint(1, 3))

    def add_fields(self, count):
        for _ in range(count):
            field = random_field()
            if self.needs() + len(repr(field[1])) // 4 < 3500:
                self.schema["f%d" % len(self.schema)] = field

    def needs(self):
        fields = self.schema.items()
        return 18 + sum(len(n + c) + 2 + picogame_save.struct.calcsize(c) for n, (c, _) in fields)

    def start(self):
        self.save = picogame_save.Save(self.key, self.schema, offset=self.offset)

    def expected(self):
        return {name: self.stored.get(name, field[1]) for name, field in self.schema.items()}

    def played(self):
        values = self.expected()
        for name in values:
            if random.randrange(2):
                values[name] = random_value(self.schema[name][0], values[name])
        return values


def play_a_board(kind, totals, cut_share):
    board = Board(kind)
    games = [Game(number) for number in range(random.choice([1, 2, 4, 8]))]
    for game in games:
        game.start()
    for _ in range(random.choice([20, 300])):
        game = random.choice(games)
        restart = random.randrange(10) == 0
        if restart and random.randrange(4) == 0:
            game.add_fields(1)
        if board.nvm and random.randrange(300) == 0:
            board.keep_own_data(random.randrange(SECTOR))
        values = game.played()
        if random.random() < cut_share:
            Power.left = random.randrange(random.choice([3, 4, 20, 200]))
        before = None
        try:
            if restart:
                game.start()
            before = board.nvm and bytes(board.nvm.data)
            game.save.save(values)
            game.stored, game.size = values, game.needs()
        except PowerCut:
            pass
        except OSError:
            if Power.on:  # a file system reports a dead disk as an error
                others = sum(other.size for other in games if other is not game)
                assert others + game.needs() > board.sure_room(), "refused, though it fits"
                assert board.nvm.data == before, "a refused save changed the memory"
                totals["refused"] += 1
        Power.left = None
        if Power.on:
            totals["saves"] += game.stored is values
        else:
            totals["cuts"] += 1
            Power.on = True
            if kind == "nvm" and board.nvm.rewriting:
                totals["cuts that lost saves"] += 1
                return
            switch_on(board, games)
            if board.nvm:
                board.disown_a_torn_head()
            if game.save.load() == values:
                game.stored, game.size = values, game.needs()
        for each in games:
            assert each.save.load() == each.expected(), each.key
        for at, data in board.foreign.items():
            assert board.nvm.data[at : at + len(data)] == data, "own data was overwritten"


def switch_on(board, games):
    """After a cut. With a partition the power may fail again, while the memory is restored."""
    ruined = board.kind == "partition" and Power.casualty is board.disk
    board.mount()
    if board.kind == "partition" and not ruined and random.randrange(2):
        Power.left = random.randrange(17)
        try:
            games[0].start()
        except PowerCut:
            pass
        Power.left, Power.on = None, True
        ruined = Power.casualty is board.disk
        board.mount()
    for game in games:
        game.start()
    if ruined:
        board.disk.data[:] = b"\xff" * len(board.disk.data)
        board.system.mkfs(board.driver)
        board.mount()


def main(kind, seed, saves, cuts):
    random.seed(seed)
    totals = {"saves": 0, "refused": 0, "cuts": 0, "cuts that lost saves": 0}
    while totals["saves"] < saves or totals["cuts"] < cuts:
        play_a_board(kind, totals, 0.5 if totals["cuts"] * saves < totals["saves"] * cuts else 0.02)
    print(kind, ", ".join("%d %s" % (totals[name], name) for name in sorted(totals)))


if __name__ == "__main__":
    main(sys.argv[1], *map(int, sys.argv[2:]))
