// A console in an element: screen, buttons and sound, with the game in a worker.
import { Buttons, hearGamepads, hearKeys } from "./controls.ts";
import { Crew } from "./crew.ts";
import { add } from "./dom.ts";
import type { News } from "./messages.ts";
import "./player.css";
import { Screen } from "./screen.ts";
import { Speaker } from "./speaker.ts";
import { Touchpad } from "./touchpad.ts";
import type { Player, PlayerOptions } from "./types.ts";

export function createPlayer({ element, runtime, keys, spare, on = {} }: PlayerOptions): Player {
  const crew = new Crew(runtime);
  const turn = (name: string, isOn: boolean) => crew.order(`${isOn ? "+" : "-"}${name}`);
  const body = add(add(element, "div", "pg-player"), "div", "pg-body");
  const screen = new Screen(body);
  const speaker = new Speaker();
  const buttons = new Buttons((button, isDown) => {
    touchpad.light(button, isDown);
    turn(button, isDown);
  });
  const touchpad = new Touchpad(body, buttons);
  const settings = { pause: false, mute: false, overlay: false, figures: false };
  let hasTouchScreen = false;

  function set(name: keyof typeof settings, isOn = settings[name]): void {
    settings[name] = isOn;
    turn(name, isOn || (name === "pause" && document.hidden));
  }

  function hear(news: News): void {
    switch (news.kind) {
      case "started":
        screen.resize(news.board.width, news.board.height);
        touchpad.connect(news.board.buttons);
        buttons.connect(news.board.buttons);
        hasTouchScreen = news.board.buttons.includes("TOUCH");
        return on.started?.(news.board);
      case "frame":
        screen.show(news.data);
        screen.tint(settings.overlay ? news.areas : []);
        if (spare && news.count) crew.reserve(); // not sooner, or it would slow the start
        return on.frame?.(news.count);
      case "sound":
        if (!settings.mute) speaker.play(news.data, news.rate);
        return;
      case "printed":
        return on.printed?.(news.text, news.as);
      case "figures":
        return on.figures?.(news.figures);
      case "saved":
        return on.saved?.(news.saves);
      case "ended":
        if (spare) crew.reserve();
        return on.ended?.(news.failure);
    }
  }

  function touch(event: PointerEvent): void {
    if (!hasTouchScreen || !event.isPrimary || !(event.buttons || event.type !== "pointermove")) {
      return;
    }
    const point = event.buttons & 1 ? screen.pointOf(event) : undefined;
    turn(point ? `TOUCH@${point.join("X")}` : "TOUCH", !!point);
  }

  hearKeys(keys ?? window, buttons);
  hearGamepads(buttons, () => speaker.wake());
  for (const type of ["down", "move", "up", "cancel", "leave"] as const) {
    screen.glass.addEventListener(`pointer${type}`, touch);
  }
  document.addEventListener("visibilitychange", () => {
    buttons.releaseAll();
    set("pause");
  });

  return {
    start(game) {
      crew.play(game, hear);
      for (const name of ["pause", "mute", "overlay", "figures"] as const) set(name);
      speaker.wake();
    },
    stop: () => crew.stop(),
    setPaused: (isOn) => set("pause", isOn),
    setMuted: (isOn) => set("mute", isOn),
    setOverlay(isOn) {
      set("overlay", isOn);
      screen.tint([]);
    },
    setFigures: (isOn) => set("figures", isOn),
    request: (request) => crew.request(request),
  };
}
