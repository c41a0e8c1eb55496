// Plays pieces of sound end to end.
import type { Bytes } from "./types.ts";

const LEAD = 0.06; // seconds in hand when sound starts, or has run dry
const MOST_LEAD = 0.25;
const RATE = 44100; // the simulator's, and twice the mixer's: pieces then join without a click

export class Speaker {
  private context: AudioContext | undefined;
  private next = 0; // the sample at which the last piece ends

  /** A browser stays silent until the player has done something. */
  constructor() {
    for (const type of ["keydown", "pointerdown", "pointerup", "touchend"]) {
      addEventListener(type, () => this.wake(), { capture: true });
    }
  }

  wake(): void {
    if (!("AudioContext" in window)) return;
    this.context ??= new AudioContext({ sampleRate: RATE });
    if (this.context.state !== "running") this.context.resume().catch(() => undefined);
  }

  play(data: Bytes, rate: number): void {
    const { context } = this;
    if (context?.state !== "running" || !data.length) return;
    const now = context.currentTime * RATE;
    if (this.next < now) this.next = Math.round(now + LEAD * RATE);
    if (this.next > now + MOST_LEAD * RATE) return;
    const samples = new Int16Array(data.buffer);
    const buffer = context.createBuffer(1, Math.round((samples.length * RATE) / rate), RATE);
    const levels = buffer.getChannelData(0);
    for (let i = 0; i < levels.length; i++) {
      levels[i] = (samples[Math.floor((i * rate) / RATE)] ?? 0) / 32768;
    }
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(context.destination);
    source.start(this.next / RATE);
    this.next += levels.length;
  }
}
