// Stands in for the flash calls of the RP2040's boot ROM, and holds their caller to the rules.

const TABLE = 0x100, LOOK_UP = 0x200, CALLS = 0x300, FLASH = 0x10000000, SRAM = 0x20000000;
const SECTOR = 4096, PAGE = 256, ERASE_NANOS = 45e6, PROGRAM_NANOS = 0.4e6;

// The power goes in the middle of the write that has the number `cutAt`, counted from 0.
export function addBootRom(machine, cutAt) {
  const { mcu } = machine, { core } = mcu, r = core.registers;
  let connected = false, mapped = true, flushed = true, writes = 0;
  const insist = (truth, rule) => {
    if (!truth) throw new Error(rule);
  };
  const write = (unit, count, nanos, byteAt) => {
    insist(!mapped, 'flash is written while it is mapped');
    insist(r[0] % unit === 0 && count % unit === 0, 'a write is not aligned');
    machine.stopped = writes++ === cutAt;
    // Three of a program's four parts are padding, so a cut takes every other byte, and not a tail.
    for (let i = 0; i < count; i += machine.stopped ? 2 : 1) mcu.flash[r[0] + i] = byteAt(i);
    flushed = false;
    for (let tick = 0; tick < 100; tick++) mcu.clock.tick((nanos * count) / unit / 100);
  };
  const calls = {
    IF: () => (connected = true),
    EX: () => (insist(connected, 'flash is not connected'), (mapped = false)),
    RE: () => write(SECTOR, r[1], ERASE_NANOS, () => 0xff),
    RP: () => {
      insist(r[1] >= SRAM, 'the bytes to program are not in RAM');
      write(PAGE, r[2], PROGRAM_NANOS, (i) => mcu.flash[r[0] + i] & mcu.readUint8(r[1] + i));
    },
    FC: () => (flushed = true),
    CX: () => (insist(flushed, 'the cache is stale'), (mapped = true)),
  };
  const codes = Object.keys(calls);
  mcu.bootrom[0x14 / 4] = TABLE;
  mcu.bootrom[0x18 / 4] = LOOK_UP | 1;
  machine.hasRom = true;

  const execute = core.executeInstruction.bind(core);
  core.executeInstruction = () => {
    const pc = r[15];
    if (!mapped) insist(core.PM && pc >>> 24 !== FLASH >>> 24, 'code may run from unmapped flash');
    if (pc >= FLASH) return execute();
    if (pc === LOOK_UP) {
      insist(r[0] === TABLE, 'that is not the table of functions');
      r[0] = (CALLS + 2 * codes.indexOf(String.fromCharCode(r[1] & 255, r[1] >> 8))) | 1;
    } else {
      calls[codes[(pc - CALLS) / 2]]();
    }
    r[15] = r[14] & ~1;
    return 1;
  };
}
