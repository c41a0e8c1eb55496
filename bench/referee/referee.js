#!/usr/bin/env node
// Runs a firmware image and prints one CSV row per group of marked intervals. See docs/benchmarks.md.

import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { parseArgs } from 'node:util';
import { crc32, fatVolume, imagePieces, png, romWords } from './formats.js';
import { Machine } from './machine.js';
import { Speaker } from './speaker.js';

const USAGE = `usage: referee.js IMAGE [MAIN.py [FILE...]] [options]
  IMAGE            UF2, ELF or raw binary
  MAIN.py FILE...  put on the CircuitPython drive; the first is imported
  --rom FILE       RP2040 boot ROM; images made with the Pico SDK need it
  --set KEY=VALUE  a line of the drive's settings.toml; may be repeated. Without files, the
                   pairs are put in the drive's place as C strings
  --instant        an infinitely fast wire
  --gaps A,B       idle SCK periods between frames for SPH=0 and SPH=1 (1.5,0.5)
  --miss N         model the flash cache, at N cycles a miss (0: flash is as fast as RAM)
  --cold           empty that cache whenever the marker rises, as an interpreter would have
  --each           one row per interval, not per group
  --pictures DIR   save each group's last picture as DIR/NAME.png
  --sound FILE     save what the speaker's pin did as a WAV
  --profile FILE   cycles per function while the marker is high; FILE is the output of nm
  --seconds N      give up after this much emulated time (300)
  --volume FILE    a ready-made drive, such as MicroPython's littlefs, in place of the files
  --base ADDRESS   where a raw binary goes (0x10000000)
  --drive OFFSET   where the drive starts in the 2 MB flash (0x181000)`;

const text = (value) => ({ type: 'string', default: value });
const { values: options, positionals: [image, ...files] } = parseArgs({
  allowPositionals: true,
  options: {
    rom: text(), volume: text(), gaps: text('1.5,0.5'), miss: text('0'), pictures: text(), profile: text(),
    sound: text(), seconds: text('300'), base: text('0x10000000'), drive: text('0x181000'),
    instant: { type: 'boolean' }, each: { type: 'boolean' }, cold: { type: 'boolean' },
    set: { type: 'string', multiple: true, default: [] },
  },
});
const gaps = options.gaps.split(',').map(Number);
const numbers = [gaps[0], gaps[1], options.miss, options.seconds, options.base, options.drive];
if (!image || !numbers.every((n) => Number(n) >= 0)) {
  console.error(USAGE);
  process.exit(2);
}

const rom = options.rom && romWords(readFileSync(options.rom));
const machine = new Machine({ rom, gaps, instant: options.instant, missCycles: Number(options.miss), cold: options.cold });
const speaker = options.sound && new Speaker(machine);
machine.load(imagePieces(readFileSync(image), Number(options.base)));
if (options.volume) {
  machine.write(0x10000000 + Number(options.drive), readFileSync(options.volume));
} else if (files.length) {
  const named = files.map((path) => [basename(path), readFileSync(path)]);
  // What is printed before USB connects is lost, a traceback too. So give it time.
  const main = basename(files[0], '.py');
  if (main === 'code') throw new Error('the referee writes code.py itself: rename the program');
  named.push(['code.py', Buffer.from(`import time\ntime.sleep(0.2)\n__import__("${main}")\n`)]);
  // The first setting skips the second that CircuitPython spins at start-up.
  const settings = options.set.map((pair) => pair.replace(/=(.*)/, ' = "$1"'));
  named.push(['settings.toml', Buffer.from(['CIRCUITPY_SAFE_MODE_DELAY = 0', ...settings, ''].join('\n'))]);
  machine.write(0x10000000 + Number(options.drive), fatVolume(named, 0x200000 - Number(options.drive)));
} else {
  machine.write(0x10000000 + Number(options.drive), Buffer.from([...options.set, '\0'].join('\0')));
}

// The profile: cycles by address, summed per symbol when a group is reported.
const symbols = !options.profile ? [] : [...readFileSync(options.profile, 'utf8').matchAll(/^(\w{8}) [tTwW] (\S+)/gm)]
  .map(([, address, name]) => [parseInt(address, 16), name]).sort((a, b) => a[0] - b[0]);
let profile = new Map();
if (options.profile) machine.onStep = (pc, cycles) => profile.set(pc, (profile.get(pc) ?? 0) + cycles);

function printProfile(name, group) {
  const totals = new Map();
  for (const [pc, cycles] of group.flatMap((interval) => [...interval.profile])) {
    const symbol = pc < 0x4000 ? '(boot ROM)' : symbols.findLast(([address]) => address <= pc)?.[1];
    totals.set(symbol, (totals.get(symbol) ?? 0) + cycles);
  }
  for (const [symbol, cycles] of [...totals].sort((a, b) => b[1] - a[1]).slice(0, 12)) {
    console.error(`profile ${name} ${Math.round(cycles / group.length)} ${symbol}`);
  }
}

function report(name, group) {
  const hex = (picture) => crc32(picture).toString(16).padStart(8, '0');
  for (const part of options.each ? group.map((interval) => [interval]) : [group]) {
    const mean = (key) => part.reduce((sum, interval) => sum + interval[key], 0) / part.length;
    console.log([
      name, part.length, mean('ms').toFixed(3), Math.max(...part.map(({ ms }) => ms)).toFixed(3),
      mean('cycles').toFixed(0), mean('bytes').toFixed(0), mean('windows').toFixed(1),
      mean('misses').toFixed(0), mean('partMs').toFixed(3), hex(part.at(-1).picture),
    ].join());
  }
  if (options.profile) printProfile(name, group);
  if (options.pictures) {
    mkdirSync(options.pictures, { recursive: true });
    writeFileSync(join(options.pictures, `${name}.png`), png(group.at(-1).picture));
  }
}

// A console line "@ NAME COUNT" names the oldest COUNT intervals that have no name yet. The
// console lags behind the marker, so the two are matched by order and not by time.
const intervals = [], claims = [];
function match() {
  while (claims.length && claims[0].count <= intervals.length) {
    const { name, count } = claims.shift();
    report(name, intervals.splice(0, count));
  }
}
machine.onInterval = (interval) => {
  intervals.push({ ...interval, profile });
  profile = new Map();
  match();
};

// A line "@hold GPIO..." holds down the buttons on those pins, and lets go of the others.
let pending = '', failed = false;
machine.onText = (more) => {
  const lines = (pending + more).split('\n');
  pending = lines.pop();
  for (const raw of lines) {
    const line = raw.replace(/\x1b\].*?\x1b\\|\x1b\[[\d;]*[A-Za-z]|\r/g, ''); // drop terminal codes
    const claim = /^@ ([\w.-]+) ([1-9]\d*)$/.exec(line);
    if (claim) claims.push({ name: claim[1], count: Number(claim[2]) });
    else if (/^@hold( \d+)*$/.test(line)) machine.hold(line.split(' ').slice(1).map(Number));
    else if (line) console.error(line);
    if (/^Traceback|safe mode/.test(line)) failed = true;
    if (/^Code done running|^Press any key to enter the REPL|^Type "help/.test(line)) machine.stopped = true;
  }
  match();
};

console.log('name,intervals,mean_ms,worst_ms,mean_cycles,mean_bytes,mean_windows,mean_misses,mean_part_ms,crc32');
const problems = machine.run(Number(options.seconds)) ? [] : ['out of emulated time'];
if (speaker) writeFileSync(options.sound, speaker.wav());
if (intervals.length) report('unnamed', intervals);
if (claims.length) problems.push(`too few intervals for ${claims[0].name}`);
for (const [message, times] of machine.errors) problems.push(`${message} (${times} times)`);
for (const problem of problems) console.error(`referee: ${problem}`);
process.exitCode = failed || problems.length ? 1 : 0;
