// A stand-in for an interpreter's side of a native module: its loader, its table of functions, and
// just enough objects. They lie in the emulated RAM, and their behaviour is written here.

const TRAPS = 0x101f0000,
  RETURN = TRAPS + 0x200,
  STACK = 0x20040000,
  CALLER_R9 = 0x99999999;
const SLOTS = [
  'make_new',
  'print',
  'call',
  'unary',
  'binary',
  'attr',
  'subscr',
  'iter',
  'buffer',
  'protocol',
  'parent',
  'members',
];
const BUILT_IN_FUNCTION = 0x60,
  INSTANCE_TYPE = 0x200,
  SENTINEL = 4;
const ERRORS = [
  'TypeError',
  'ValueError',
  'OverflowError',
  'RuntimeError',
  'NotImplementedError',
  'IndexError',
  'MemoryError',
  'ImportError',
  'AttributeError',
  'KeyboardInterrupt',
];

export class Raised extends Error {
  constructor(object, text) {
    super(text);
    this.object = object;
  }
}

const bitsOf = (real) => new Uint32Array(Float32Array.of(real).buffer)[0];
const realOf = (bits) => new Float32Array(Uint32Array.of(bits).buffer)[0];
const int = (value) => ((value << 1) | 1) >>> 0;

export class Interpreter {
  free = 0x20000100;
  names = [''];
  known = new Map(); // address -> { attributes, call, buffer, real, text }
  globals = new Map();
  modules = new Map();
  types = {};
  int = int;

  // Each of the `quirks` makes the firmware differ from what the module expects.
  constructor(mcu, circuitpython, quirks) {
    Object.assign(this, { mcu, circuitpython, quirks });
    this.tagWidth = circuitpython ? 4 : 3;
    const tag = quirks.includes('boxing') ? 2 : circuitpython ? 14 : 6;
    [this.none, this.no, this.yes] = [0, 1, 3].map((n) => (n << this.tagWidth) | tag);
    this.makeBuiltins();
    this.entries = this.tableEntries();
    const traps = Array.from({ length: 70 }, (_, i) => (this.entries[i] ? TRAPS + 2 * i + 1 : 0));
    this.table = this.struct([this.none, this.no, this.yes, ...traps.slice(3)]);
  }

  word = (address, index = 0) => this.mcu.readUint32(address + 4 * index) >>> 0;
  words = (address, count) => Array.from({ length: count }, (_, i) => this.word(address, i));
  store = (address, words) =>
    words.forEach((word, i) => this.mcu.writeUint32(address + 4 * i, word));
  read = (address, count) =>
    Buffer.from(Array.from({ length: count }, (_, i) => this.mcu.readUint8(address + i)));
  number = (name) =>
    this.names.includes(name) ? this.names.indexOf(name) : this.names.push(name) - 1;
  name = (text) => (this.number(text) << this.tagWidth) | (this.circuitpython ? 6 : 2);
  flag = (truth) => (truth ? this.yes : this.no);

  put(bytes) {
    const address = this.free;
    this.mcu.sram.set(bytes, address - 0x20000000);
    this.free += (bytes.length + 16) & ~15;
    return address;
  }

  struct(words, behaviour = {}) {
    const address = this.put(new Uint8Array(Uint32Array.from(words).buffer));
    this.known.set(address, behaviour);
    return address;
  }

  makeType(name, { flags = 0, slots = {}, call } = {}) {
    const places = Uint8Array.from(SLOTS, (slot) => Object.keys(slots).indexOf(slot) + 1);
    const head = [this.types.type ?? this.free, flags | (this.number(name) << 16)];
    if (this.quirks.includes('types')) head.splice(1, 0, 0);
    const words = [...head, ...new Uint32Array(places.buffer), ...Object.values(slots)];
    return (this.types[name] = this.struct(words, { call, text: name }));
  }

  function = (call) => this.struct([this.types.function], { call });
  object = (type, attributes, ...words) => this.struct([type, ...words], { attributes });
  tuple = (items) => this.struct([this.types.tuple, items.length, ...items]);
  list = (items) =>
    this.struct([this.types.list, 16, items.length, this.struct([...items, ...Array(16).fill(0)])]);
  items = (tuple) => this.words(tuple + 8, this.word(tuple, 1));
  str = (text) =>
    this.names.includes(text) ? this.name(text) : this.buffer('str', Buffer.from(text));

  buffer(type, bytes, { code = 0, size = 1, at = this.put(bytes) } = {}) {
    const words = [this.types[type], code, bytes.length / size, at];
    if (this.quirks.includes('arrays') && type === 'bytearray') words.splice(1, 0, 0);
    return this.struct(words, { buffer: [at, bytes.length] });
  }

  float(real) {
    if (this.circuitpython) return (((bitsOf(real) & ~3) | 2) + 0x80800000) >>> 0;
    return this.struct([this.types.float], { real });
  }

  typeOf(value) {
    if (value & 1) return this.types.int;
    if (!(value & 3)) return this.word(value);
    if (this.circuitpython && (value & 0xff800007) !== 6) return this.types.float;
    return value === this.name(this.names[value >> this.tagWidth])
      ? this.types.str
      : this.types.NoneType;
  }

  bufferOf(value) {
    if (!(value & 3) || this.typeOf(value) !== this.types.str) return this.known.get(value)?.buffer;
    const bytes = Buffer.from(this.names[value >> this.tagWidth]);
    return [this.put(bytes), bytes.length];
  }

  // The value as JSON has it.
  plain(value) {
    const type = this.typeOf(value),
      { types } = this;
    if (type === types.int) return this.known.get(value)?.real ?? value >> 1;
    if (type === types.float)
      return this.known.get(value)?.real ?? realOf((value - 0x80800000) & ~3);
    if (type === types.str) return this.read(...this.bufferOf(value)).toString();
    if (type === types.tuple) return this.items(value).map((item) => this.plain(item));
    if (type === types.list)
      return this.words(this.word(value, 3), this.word(value, 2)).map((item) => this.plain(item));
    return type === types.NoneType && value !== this.none ? value === this.yes : null;
  }

  fail(kind, message = '') {
    const text = `${kind}: ${message}`;
    throw new Raised(this.struct([this.types[kind]], { text }), text);
  }

  makeBuiltins() {
    const { types } = this,
      bytesOf = (tuple) => Buffer.from(this.plain(tuple));
    const subclass = (name) =>
      this.makeType(`${this.plain(name)}*`, {
        flags: INSTANCE_TYPE,
        call: (value) => this.struct([types[`${this.plain(name)}*`], 0, 0, 0, value]),
      });
    this.makeType('type', { slots: { call: 1, attr: 1 }, call: subclass });
    for (const name of ['int', 'str', 'dict', 'NoneType', 'module']) this.makeType(name);
    this.makeType('function', { flags: BUILT_IN_FUNCTION, slots: { call: 1 } });
    this.makeType('float', { call: (text) => this.float(Number(this.plain(text))) });
    this.makeType('tuple', { slots: { iter: 1 } });
    const members = this.struct([types.dict, (2 << 3) | 7, 2, 0]);
    this.makeType('list', { slots: { make_new: 1, subscr: 1, iter: 3, members } });
    this.makeType('bytes', {
      slots: { buffer: 1 },
      call: (tuple) => this.buffer('bytes', bytesOf(tuple)),
    });
    this.makeType('bytearray', {
      call: (from) => this.buffer('bytearray', from & 1 ? Buffer.alloc(from >> 1) : bytesOf(from)),
    });
    this.makeType('array', {
      call: (_, tuple) =>
        this.buffer('array', Buffer.from(Uint16Array.from(this.plain(tuple)).buffer), {
          code: 72,
          size: 2,
        }),
    });
    for (const kind of ERRORS) {
      this.makeType(kind, {
        call: (message) => this.struct([types[kind]], { text: `${kind}: ${this.plain(message)}` }),
      });
    }
    this.builtins = {
      ...types,
      callable: this.function((value) => this.flag(this.known.get(value)?.call)),
      hasattr: this.function(() => this.no),
      isinstance: this.function(() => this.no),
      repr: this.function((value) => this.str(this.known.get(value).text)),
      eval: this.function(() => this.function(() => (this.onIdle?.(), this.none))),
    };
    this.addModule('array', { array: types.array });
    this.addModule('time', { sleep: this.function(() => this.none) });
  }

  addModule(name, attributes) {
    this.modules.set(name, this.object(this.types.module, attributes));
  }

  // The address of a slot's function in one of the module's own types.
  slot(type, name) {
    return this.word(type + 20, this.mcu.readUint8(type + 8 + SLOTS.indexOf(name)) - 1);
  }

  call(callee, positional, keywords = []) {
    if (this.known.get(callee)?.call) return this.known.get(callee).call(...positional);
    const type = this.typeOf(callee);
    const entry =
      type === this.types.type ? this.slot(callee, 'make_new') : this.slot(type, 'call');
    return this.run(
      entry,
      callee,
      positional.length,
      keywords.length / 2,
      this.struct([...positional, ...keywords]),
    );
  }

  // [what was found, the object if it is a method], with 0 for none. Stores `value` if it is given.
  attribute(owner, name, value) {
    const own = this.known.get(owner)?.attributes;
    if (own && value) own[name] = value;
    if (own)
      return [
        own[name] ?? 0,
        this.typeOf(owner) !== this.types.module &&
        this.typeOf(own[name] ?? 1) === this.types.function
          ? owner
          : 0,
      ];
    const dest = this.struct(value ? [SENTINEL, value] : [0, 0]);
    this.run(this.slot(this.typeOf(owner), 'attr'), owner, this.number(name), dest);
    return this.words(dest, 2);
  }

  method(owner, name) {
    const found = this.attribute(owner, name);
    return found[0] ? found : this.fail('AttributeError', name);
  }

  subscript = (owner, index) =>
    this.run(this.slot(this.typeOf(owner), 'subscr'), owner, index, SENTINEL);

  tableEntries() {
    const { names, mcu } = this;
    const real = (value) => (this.quirks.includes('floats') ? 0 : bitsOf(this.plain(value)));
    const format = (text, values) => this.str(text.replace(/%./g, () => values.shift()));
    return {
      3: (value) => this.plain(value),
      4: (value) =>
        (value << 1) >> 1 === (value | 0)
          ? int(value)
          : this.struct([this.types.int], { real: value | 0 }),
      7: (name) => this.builtins[names[name]],
      9: (owner, name) => this.method(owner, names[name])[0],
      10: (owner, name, dest) => this.store(dest, this.method(owner, names[name])),
      13: (name, value) => this.globals.set(names[name], value),
      14: (owner, name, value) => this.attribute(owner, names[name], value),
      16: (value) => !!this.plain(value),
      18: (op, a, b) =>
        op === 2
          ? this.flag(this.plain(a) === this.plain(b))
          : format(this.plain(a), this.plain(b)),
      19: (count, items) =>
        this.tuple(items ? this.words(items, count) : Array(count).fill(0xdeadbeef)),
      20: (count, items) => this.list(items ? this.words(items, count) : []),
      21: () => this.struct([this.types.dict]),
      24: (list, item) => {
        this.store(this.word(list, 3) + 4 * this.word(list, 2), [item]);
        this.store(list + 8, [this.word(list, 2) + 1]);
      },
      27: (callee, count, items) => this.call(callee, this.words(items, count)),
      28: (count, _, items) =>
        this.call(this.word(items), this.words(items + 4, count + 1).filter(Boolean)),
      32: () => (this.handlers.push(mcu.core.registers.slice()), 0),
      33: () => this.handlers.pop(),
      34: (error) => {
        throw new Raised(error, this.known.get(error).text);
      },
      35: (name) => this.modules.get(names[name]) ?? this.fail('ImportError', names[name]),
      50: (to, byte, count) => (mcu.sram.fill(byte, to - 0x20000000, to - 0x20000000 + count), to),
      51: (to, from, count) => (mcu.sram.set(this.read(from, count), to - 0x20000000), to),
      52: (block, size) => (size ? this.put(this.read(block, size)) : 0),
      56: (value) => this.typeOf(value),
      57: (text, length) => this.str(this.read(text, length).toString()),
      58: (bytes, length) => this.buffer('bytes', this.read(bytes, length)),
      59: (length, at) => this.buffer('bytearray', { length }, { at }),
      60: (bits) => this.float(realOf(bits)),
      62: real,
      64: (owner, name, dest) => this.store(dest, this.attribute(owner, names[name])),
      65: (value, info) => (this.bufferOf(value) ? (this.store(info, this.bufferOf(value)), 1) : 0),
    };
  }

  // Calls the module's code, with an r9 of our own that must come back as it was.
  run(entry, ...values) {
    const { core, clock } = this.mcu,
      r = core.registers,
      outer = r.slice(),
      outerHandlers = this.handlers;
    this.handlers = [];
    r.set(values);
    r[9] = CALLER_R9;
    r[13] = outerHandlers ? r[13] - 64 : STACK;
    r[14] = RETURN | 1;
    r[15] = entry & ~1;
    try {
      for (let steps = 0; r[15] !== RETURN; steps++) {
        if (steps > 3e7) throw new Error('the module hangs');
        if (r[15] >= TRAPS && r[15] < RETURN) this.trap(this.entries[(r[15] - TRAPS) / 2]);
        else clock.tick(8 * core.executeInstruction());
      }
      if (r[9] !== CALLER_R9) throw new Error('r9 was not put back');
      return r[0];
    } finally {
      r.set(outer);
      this.handlers = outerHandlers;
    }
  }

  trap(entry) {
    const r = this.mcu.core.registers;
    try {
      r[0] = Number(entry(r[0], r[1], r[2], r[3])) || 0;
    } catch (error) {
      if (!(error instanceof Raised) || !this.handlers.length) throw error;
      r.set(this.handlers.pop());
      this.store(r[0] + 4, [error.object]);
      r[0] = 1;
    }
    r[15] = r[14] & ~1;
  }

  // Loads a native .mpy file and runs its body.
  load(file) {
    let at = 4;
    const number = () => {
      let value = 0;
      do value = (value << 7) | (file[at] & 127);
      while (file[at++] & 128);
      return value;
    };
    const take = (count) => file.subarray(at, (at += count));
    const shift = this.circuitpython ? 1 : 0;
    if (!file.subarray(0, 4).equals(Buffer.from([shift ? 67 : 77, 6, 19, 31])))
      throw new Error('wrong header');
    const [count] = [number(), number()];
    const names = Array.from({ length: count }, () =>
      this.number(
        take((number() >> 1) + 1)
          .toString()
          .slice(0, -1),
      ),
    );
    const image = this.put(take(number() >> 3));
    if (number() !== 0x50 << shift) throw new Error('wrong flags');
    const addends = {
      0: image,
      4: this.put(Buffer.alloc(number())),
      6: this.put(new Uint8Array(Uint16Array.from(names).buffer)),
      8: this.table,
    };
    for (let op, place; (op = file[at++]) !== 0xff; place += 4) {
      if (op & 1) place = image + 2 * number();
      this.store(place, [this.word(place) + addends[op >> 1]]);
    }
    this.run(image | 1);
  }
}
