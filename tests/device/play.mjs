// Plays a PicoPad UF2 from its second-stage loader on: play.mjs IMAGE.uf2 PICTURE.png
// The script on standard input is that of the headless board. Prints what it saw as JSON.
// --flash FILE holds the whole flash between runs; with --cut N the power goes during its write N.

import { readFileSync, writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { imagePieces, png } from '../../bench/referee/formats.js';
import { Machine } from '../../bench/referee/machine.js';
import { addBootRom } from './boot_rom.mjs';

const PINS = { U: 4, D: 5, L: 3, R: 2, A: 7, B: 6, M: 8 };
const GPIO_IN = 4, BACKLIGHT = 16, BOOT2 = 0x20041f00, UNTOUCHED = 0xc3;

const options = { flash: { type: 'string' }, cut: { type: 'string' } };
const { values, positionals: [image, picture] } = parseArgs({ options, allowPositionals: true });
const frames = [...readFileSync(0, 'utf8').matchAll(/(\d+)\s+(\S+)/g)]
  .flatMap(([, count, buttons]) => Array(Number(count)).fill(buttons));

const machine = new Machine(), { mcu, panel } = machine;
addBootRom(machine, Number(values.cut));
if (values.flash) mcu.flash.set(readFileSync(values.flash));
for (const [address, bytes] of imagePieces(readFileSync(image))) machine.write(address, bytes);
// As at power-up, and not as a firmware leaves it.
Object.assign(panel, { madctl: 0, inverted: false }).memory.fill(0x1234);
mcu.sram.fill(UNTOUCHED);
// The boot ROM copies the loader to the top of RAM and runs it there.
machine.write(BOOT2, mcu.flash.subarray(0, 256));
mcu.core.PC = BOOT2;

// The game reads its buttons once a frame.
const times = [], read = mcu.sio.readUint32.bind(mcu.sio);
mcu.sio.readUint32 = (offset) => {
  if (offset === GPIO_IN) {
    const held = frames[times.push(mcu.clock.nanos / 1e6) - 1];
    if (held === undefined) machine.stopped = true;
    else for (const [name, pin] of Object.entries(PINS)) mcu.gpio[pin].setInputValue(!held.includes(name));
  }
  return read(offset);
};
machine.run(1 + frames.length * 0.05);

if (values.flash) writeFileSync(values.flash, mcu.flash.subarray(0, 0x200000));
writeFileSync(picture, png(panel.picture()));
const stack = mcu.sram.subarray(-8192);
console.log(JSON.stringify({
  frames: times.length - 1,
  frame_ms: (times.at(-1) - times[0]) / (times.length - 1),
  stack: stack.length - stack.findIndex((byte) => byte !== UNTOUCHED),
  backlight: mcu.gpio[BACKLIGHT].outputValue,
  errors: [...machine.errors.keys()],
}));
