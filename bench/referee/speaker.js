// Listens at a PWM pin, as a speaker does: a sample is the share of its time that the pin was high.

import { GPIOPinState } from 'rp2040js';

export const RATE = 11025;

export class Speaker {
  #samples = [];
  #high = false;
  #since = 0; // in samples

  constructor({ mcu }, pin = 15) {
    this.clock = mcu.clock;
    mcu.gpio[pin].addListener((state) => {
      this.#catchUp();
      this.#high = state === GPIOPinState.High;
    });
  }

  #catchUp() {
    const now = (this.clock.nanos * RATE) / 1e9, samples = this.#samples;
    while (samples.length <= now) samples.push(0);
    for (let at = this.#since; this.#high && at < now; at = Math.floor(at) + 1) {
      samples[Math.floor(at)] += Math.min(Math.floor(at) + 1, now) - at;
    }
    this.#since = now;
  }

  // All since power-up, in 16 bits: 0 is low, and 32767 is high.
  wav() {
    this.#catchUp();
    const data = Buffer.from(Int16Array.from(this.#samples.slice(0, -1), (share) => 32767 * share).buffer);
    const head = Buffer.from('RIFF....WAVEfmt \x10\0\0\0\x01\0\x01\0........\x02\0\x10\0data....', 'latin1');
    for (const [at, value] of [[4, 36 + data.length], [24, RATE], [28, 2 * RATE], [40, data.length]]) {
      head.writeUInt32LE(value, at);
    }
    return Buffer.concat([head, data]);
  }
}
