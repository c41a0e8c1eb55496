// Imports a Thumb image of the engine on the emulator, and runs a program of calls on it.
// The job comes as JSON on standard input, and what happened goes out as JSON. See test_loadable_thumb.py.

import { readFileSync } from 'node:fs';
import { crc32 } from '../../bench/referee/formats.js';
import { Machine } from '../../bench/referee/machine.js';
import { circuitpythonBoard, micropythonBoard, startChip } from './boards.mjs';
import { Interpreter, Raised } from './interpreter.mjs';

const job = JSON.parse(readFileSync(0, 'utf8'));
const machine = new Machine(),
  registers = startChip(machine, job.chip);
const py = new Interpreter(machine.mcu, job.circuitpython, job.quirks);
const variables = (job.circuitpython ? circuitpythonBoard : micropythonBoard)(
  machine,
  py,
  job.chip,
);

let turnsInFrames = 0;
py.onIdle = () => (turnsInFrames += machine.spi.cr0 & 8 ? 1 : 0); // a frame has 16 bits a word

const code = readFileSync(job.code);
if (job.address) machine.write(job.address, code);
const place = py.buffer('bytes', code, { at: job.address || py.put(code) });
py.addModule('picogame_engine', { find_code: py.function(() => place) });

function value(given) {
  if (typeof given === 'number') return Number.isInteger(given) ? py.int(given) : py.float(given);
  if (typeof given === 'boolean') return py.flag(given);
  if (typeof given === 'string') return variables[given] ?? py.globals.get(given) ?? py.str(given);
  if (Array.isArray(given)) return py.tuple(given.map(value));
  if (given.raises) return py.function(() => py.fail(given.raises));
  const bytes = Buffer.from(given.hex, 'hex');
  return py.buffer('bytearray', bytes, { at: given.at });
}

variables.stop_spi = py.function(() => ((machine.spi.cr1 = 0), py.none));

variables.keep = py.function((given) => given);
// As a bytearray that is resized.
variables.move = py.function((buffer, size) => {
  py.store(buffer + 8, [size >> 1, py.put(Buffer.alloc(size >> 1))]);
  return py.none;
});

const actions = {
  call(owner, name, positional, named) {
    const callee = owner ? py.method(value(owner), name) : [value(name)];
    const keywords = Object.entries(named).flatMap(([key, given]) => [py.name(key), value(given)]);
    return py.call(callee[0], [...callee.slice(1), ...positional.map(value)], keywords);
  },
  get: (owner, name) => py.method(value(owner), name)[0],
  set: (owner, name, given) => (py.attribute(value(owner), name, value(given)), py.none),
  item: (owner, index) => py.subscript(value(owner), value(index)),
};

function outcome(work) {
  try {
    return work();
  } catch (error) {
    if (error instanceof Raised) return error.message;
    throw error;
  }
}

const refusal = outcome(() => py.load(readFileSync(job.module))) ?? null;
const results = (refusal ? [] : job.program).map(([variable, action, ...operands]) =>
  outcome(() => py.plain((variables[variable] = actions[action](...operands)))),
);
const picture = crc32(machine.panel.picture());
const scrolledInPlay = machine.panel.scrollStart;
py.atExit?.();
console.log(
  JSON.stringify({
    refusal,
    results,
    picture,
    registers: [...registers],
    errors: [...machine.errors.keys()],
    locked: py.isLocked?.() ?? false,
    lock_calls: py.lockCalls,
    background_turns: turnsInFrames,
    scrolled_in_play: scrolledInPlay,
    scrolled: machine.panel.scrollStart,
  }),
);
