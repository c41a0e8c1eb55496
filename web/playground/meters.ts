// The predicted frame time and RAM.
import { byId } from "./dom.ts";
import type { Heard } from "./messages.ts";

const FULL_MS = 1000 / 30;
const TIGHT = 0.9;

export function showFigures(figures: Heard<"figures"> | null): void {
  const { ms = null, worstMs = null, fps = null, ramUsed = null, ramLimit = null } = figures ?? {};
  const rate = fps === null ? "" : `${fps.toFixed(0)} frames a second`;
  const worst = worstMs === null ? "" : `, worst ${worstMs.toFixed(1)} ms`;
  show("time", ms === null ? "" : `${ms.toFixed(1)} ms`, rate + worst, (ms ?? 0) / FULL_MS);
  const limit = ramLimit ? `of ${kilobytes(ramLimit)}` : figures ? "with no limit" : "";
  show(
    "ram",
    ramUsed === null ? "" : kilobytes(ramUsed),
    limit,
    (ramUsed ?? 0) / (ramLimit ?? Infinity),
  );
}

function kilobytes(bytes: number): string {
  return `${(bytes / 1000).toFixed(0)} KB`;
}

function show(name: string, value: string, detail: string, share: number): void {
  byId(name).textContent = value || "-";
  byId(`${name}-detail`).textContent = detail;
  const bar = byId(`${name}-bar`);
  bar.style.setProperty("--share", String(Math.min(share || 0, 1)));
  bar.dataset.level = share > 1 ? "over" : share > TIGHT ? "tight" : "easy";
}
