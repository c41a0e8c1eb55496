// What the stand-in interpreter has of a board: the chip, and each interpreter's objects for the panel.

const DC = 17,
  CS = 21,
  SIO = 0xd0000000,
  DMA = 0x50000000,
  CPUID = 0xe000ed00,
  UDIV = [0xfbb0, 0xf0f1];
const SPI_BLOCK = { rp2040: 0x4003c000, rp2350: 0x40080000, other: 0x4003c000 };

// Starts the panel's bus. Returns the addresses of the registers that the module then uses.
export function startChip({ mcu, spi }, chip) {
  for (const pin of [DC, CS]) mcu.writeUint32(0x40014004 + 8 * pin, 5);
  mcu.writeUint32(SIO + 0x14, (1 << DC) | (1 << CS));
  mcu.writeUint32(SIO + 0x24, (1 << DC) | (1 << CS));
  Object.assign(spi, { cr0: 7, cr1: 2, cpsr: 2 });
  if (chip === 'rp2350') actAsRp2350(mcu);
  const used = new Set(),
    { core } = mcu;
  for (const access of ['readUint32', 'writeUint32']) {
    const plain = core[access];
    core[access] = (address, value) => (
      address >>> 30 && used.add(address >>> 0),
      plain(address, value)
    );
  }
  return used;
}

// The emulator has only the RP2040. This moves the registers that differ, and adds one instruction.
function actAsRp2350(mcu) {
  const { core } = mcu,
    { readUint32, writeUint32 } = core,
    execute = core.executeInstruction.bind(core);
  const moved = (address) => {
    if (address >>> 12 === 0x4003c || ((address >>> 0) - (SIO + 0x60)) >>> 0 < 0x20)
      throw new Error('an RP2040 register');
    if (address >>> 12 === 0x40080) return address - 0x44000;
    if (address >>> 6 === (DMA >>> 6) + 15) return address - 4 * 0x40;
    return { [SIO + 0x18]: SIO + 0x14, [SIO + 0x20]: SIO + 0x18 }[address >>> 0] ?? address;
  };
  const isControl = (address) => address >>> 12 === DMA >>> 12 && address % 0x40 === 0x10;
  const older = (c) =>
    c && (c & 0x1f) | (11 << 11) | ((((c >> 17) & 63) - 8) << 15) | (((c >> 23) & 3) << 21);
  core.readUint32 = (address) => {
    const value = address >>> 0 === CPUID ? 0x411fd210 : readUint32(moved(address));
    return isControl(address) ? (value & 1) | (((value >> 24) & 1) << 26) : value;
  };
  core.writeUint32 = (address, value) => {
    const isDestination = address >>> 12 === DMA >>> 12 && address % 0x40 === 4;
    writeUint32(
      moved(address),
      isControl(address) ? older(value) : isDestination ? moved(value) : value,
    );
  };
  core.executeInstruction = () => {
    const r = core.registers;
    if (!UDIV.every((half, i) => mcu.readUint16(r[15] + 2 * i) === half)) return execute();
    r[0] = Math.floor(r[0] / r[1]);
    r[15] += 4;
    return 4;
  };
}

function sendBytes({ panel }, py, bytes, isData) {
  for (const byte of py.read(py.word(bytes, 3), py.word(bytes, 2))) panel.frame(byte, 8, isData);
  return py.none;
}

// Returns the names that a program finds ready.
export function micropythonBoard(machine, py, chip) {
  const { mcu } = machine,
    pins = new Map();
  const setPin = (number) =>
    py.function((_, level) => {
      mcu.writeUint32(SIO + (level === py.yes ? 0x14 : 0x18), 1 << number);
      return py.none;
    });
  const Pin = py.makeType('Pin', {
    call: (number) => pins.get(number >> 1) ?? py.fail('ValueError'),
  });
  for (let number = 0; number < 30; number++)
    pins.set(number, py.object(Pin, { value: setPin(number) }));
  const write = py.function((_, bytes) => sendBytes(machine, py, bytes, mcu.gpio[DC].outputValue));
  const spi = py.object(py.makeType('SPI'), { write });
  py.known.get(spi).text = py.quirks.includes('spi') ? '<SPI 0>' : 'SPI(0, baudrate=62500000)';
  const claim = () =>
    py.quirks.includes('dma')
      ? py.fail('RuntimeError')
      : py.object(py.makeType('DMA'), { channel: py.int(chip === 'rp2350' ? 15 : 3) });
  py.addModule('sys', { platform: py.str(chip === 'other' ? 'samd' : 'rp2') });
  py.addModule('machine', { Pin, SPI: py.types.SPI });
  py.addModule('rp2', { DMA: py.function(claim) });
  return { spi, dc: pins.get(DC), cs: pins.get(CS) };
}

export function circuitpythonBoard(machine, py, chip) {
  const { mcu, panel } = machine,
    quirk = (name) => py.quirks.includes(name);
  const [Pin, DigitalInOut, SPI, FourWire, BusDisplay] = [
    'Pin',
    'DigitalInOut',
    'SPI',
    'FourWire',
    'BusDisplay',
  ].map((name) => py.makeType(name));
  const line = (number) => py.object(DigitalInOut, {}, py.object(Pin, {}, number));
  let hiddenLock = 0;
  const isLocked = () => !!(quirk('lock') ? hiddenLock : py.word(lockAt));
  const setLock = (on) => (quirk('lock') ? (hiddenLock = on) : py.store(lockAt, [on]));
  const send = py.function((_, command, bytes) => {
    if (isLocked()) throw new Error('send() would wait for ever');
    machine.spi.cr0 = 7;
    panel.frame(command >> 1, 8, false);
    mcu.writeUint32(SIO + (py.word(bytes, 2) ? 0x14 : 0x18), 1 << DC);
    return sendBytes(machine, py, bytes, true);
  });
  const lines = quirk('pins') ? [line(CS), line(DC)] : [line(DC), line(CS)];
  const padding = quirk('spi') ? [0, 0] : [];
  const wire = py.object(
    FourWire,
    { send },
    0,
    0,
    ...padding,
    SPI_BLOCK[chip],
    0,
    0,
    ...lines,
    py.none,
    62_500_000,
    0,
  );
  // The board's own SPI lies inside the FourWire, and has no type.
  py.store(wire + 4, [wire + 8]);
  const lockAt = wire + 16 + 4 * padding.length;
  py.lockCalls = 0;
  const try_lock = py.function(() => {
    const wasFree = !isLocked();
    py.lockCalls++;
    setLock(1);
    return py.flag(wasFree);
  });
  const unlock = py.function(() => (setLock(0), py.none));
  py.known.set(wire + 8, { attributes: { try_lock, unlock } });
  if (quirk('dma')) mcu.writeUint32(DMA + 11 * 0x40 + 0x10, 1);
  const inside = [
    320 | (240 << 16),
    (quirk('depth') ? 0x0112 : 0x0110) << 16,
    wire,
    256 | (256 << 16),
    0,
    0x2a | (0x2b << 16),
  ];
  const getters = {
    width: py.int(320),
    height: py.int(240),
    rotation: py.int(0),
    bus: wire,
    root_group: py.none,
  };
  const display = py.object(
    BusDisplay,
    getters,
    0,
    ...(quirk('display') ? [] : inside),
    ...Array(48).fill(0),
  );
  py.addModule('sys', {
    platform: py.str(chip === 'other' ? 'MicroChip SAMD51' : chip.toUpperCase()),
  });
  py.addModule('atexit', {
    register: py.function((work, value) => ((py.atExit = () => py.call(work, [value])), py.none)),
  });
  const homes = {
    microcontroller: { Pin },
    digitalio: { DigitalInOut },
    busio: { SPI },
    fourwire: { FourWire },
    busdisplay: { BusDisplay },
  };
  for (const [name, attributes] of Object.entries(homes)) py.addModule(name, attributes);
  py.isLocked = isLocked;
  // As displayio.release_displays(), which lets the pins that it finds in the FourWire float.
  const release = py.function(() => {
    if (py.word(wire, 6) !== py.none) mcu.writeUint32(SIO + 0x18, 1 << DC);
    for (const object of [display, wire]) py.store(object, [py.types.NoneType]);
    return py.none;
  });
  const step = (work) => py.function((...values) => (work(...values), py.none));
  return {
    display,
    release,
    try_lock,
    unlock,
    rotate: step(() => mcu.writeUint16(display + 12, 180)),
    change_mode: step(() => (machine.spi.cr0 = 0x47)),
    take_channel: step(() => mcu.writeUint32(DMA + 11 * 0x40 + 0x10, 1)),
  };
}
