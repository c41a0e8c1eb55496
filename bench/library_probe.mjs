// Preloaded into the referee by library_time.py. It gives each cycle to the Python function that
// the interpreter is running, so the game and the libraries run unchanged, with no timer in them.

import { Machine } from './referee/machine.js';

const { symbols, frames, apart } = JSON.parse(process.env.LIBRARY_PROBE);
const PINS = [4, 5, 3, 2, 7, 6, 9, 8]; // a PicoPad's UP, DOWN, LEFT, RIGHT, A, B, X and Y
const HARNESS = /^(run_libraries|pilots)\./;
const READS = ['readUint8', 'readUint16', 'readUint32'];

// The firmware's own qstr_str(), run on a spare core that takes no time and has no cache.
function qstrText(mcu, qstr) {
  const spare = new mcu.core.constructor(mcu);
  [spare.registers[0], spare.SP, spare.LR, spare.PC] = [qstr, mcu.core.SP - 256, 1, symbols.qstr_str];
  while (spare.PC) spare.executeInstruction();
  let text = '';
  for (let at = spare.registers[0]; mcu.readUint8(at); at++) text += String.fromCharCode(mcu.readUint8(at));
  return text;
}

// "module.function". A function's bytecode opens with three numbers, of which the last is its name.
function nameOf(mcu, fun, texts) {
  const table = mcu.readUint32(mcu.readUint32(fun + 4) + 8);
  let at = mcu.readUint32(fun + 12), index;
  for (let number = 0; number < 3; number++) {
    index = 0;
    do index = (index << 7) | (mcu.readUint8(at) & 127);
    while (mcu.readUint8(at++) & 128);
  }
  const text = (qstr) => texts.get(qstr) ?? texts.set(qstr, qstrText(mcu, qstr)).get(qstr);
  const file = text(mcu.readUint16(table)).replace(/.*\/|\.py$/g, '');
  return `${file}.${text(mcu.readUint16(table + 2 * index))}`;
}

const run = Machine.prototype.run;
Machine.prototype.run = function (seconds) {
  const { mcu } = this, { core } = mcu, { registers } = core;
  const execute = core.executeInstruction.bind(core);
  const cached = Object.fromEntries(READS.map((name) => [name, core[name]]));
  const uncached = Object.fromEntries(READS.map((name) => [name, core.constructor.prototype[name]]));
  const parts = new Map(Object.entries(apart).map(([symbol, name]) => [symbols[symbol], name]));
  const { fun_bc_call: call, mp_obj_gen_resume: resume, gc_alloc: allocate } = symbols;
  const texts = new Map(), rows = new Map(), stack = [];
  const rowOf = (name) => rows.get(name) ?? rows.set(name, { calls: 0, cycles: 0, misses: 0, bytes: 0 }).get(name);
  const interrupts = rowOf('(interrupts)');
  let top = { row: rowOf('(start)'), sp: Infinity }, frame = -1;

  const enter = (name, sp, back) => {
    stack.push(top);
    top = { row: rowOf(name), sp, back, hidden: HARNESS.test(name) };
    top.row.calls++;
    Object.assign(core, top.hidden ? uncached : cached); // the pilot must not warm the cache
  };
  const press = (mask) => {
    PINS.forEach((pin, bit) => mcu.gpio[pin].setInputValue(!((mask >> bit) & 1)));
    if (!++frame) for (const row of rows.values()) Object.assign(row, { calls: 0, cycles: 0, misses: 0, bytes: 0 });
    if (frame < frames) return;
    console.log(JSON.stringify(Object.fromEntries([...rows].filter(([name]) => !HARNESS.test(name)))));
    this.stopped = true;
  };

  core.executeInstruction = () => {
    const pc = registers[15], first = registers[0], args = registers[3], sp = registers[13];
    const back = registers[14] & ~1, misses = this.misses, interrupted = core.IPSR;
    const cycles = execute();
    let row = interrupts;
    if (!interrupted && !core.IPSR) {
      if (pc === call || pc === resume) {
        const name = nameOf(mcu, pc === call ? first : mcu.readUint32(first + 8), texts);
        if (name === 'run_libraries.press') press(mcu.readUint32(args) >> 1);
        enter(name, sp, back);
      } else if (pc === allocate) top.row.bytes += (first + 15) & ~15;
      else if (parts.has(pc)) enter(parts.get(pc), sp, back);
      row = top.row;
      while (registers[13] > top.sp || (registers[13] === top.sp && registers[15] === top.back)) {
        top = stack.pop();
        Object.assign(core, top.hidden ? uncached : cached);
      }
    }
    row.misses += this.misses - misses;
    row.cycles += cycles + (this.misses - misses) * this.missCycles;
    return cycles;
  };
  return run.call(this, seconds);
};
