// The inside of the sandboxed frame: a player that the page steers through a port.
import { createPlayer } from "../player/player.ts";
import type { Files, Player, Runtime } from "../player/types.ts";
import { shortcutOf } from "./keys.ts";
import type { FromFrame, ToFrame } from "./messages.ts";
import "./frame.css";

const LONGEST_OUTPUT = 20_000;
const OUTPUT_EVERY_MS = 100;

function serve(port: MessagePort, runtime: Runtime): void {
  const send = (message: FromFrame) => port.postMessage(message);
  let [run, isPlaying, output] = [0, false, ""];
  let predicts = true;

  function flush(): void {
    if (output) send({ kind: "printed", run, text: output, isNote: false });
    output = "";
  }

  const player: Player = createPlayer({
    element: document.body,
    runtime,
    spare: true,
    on: {
      started: () => send({ kind: "starting", run }),
      frame() {
        if (isPlaying) return;
        isPlaying = true;
        send({ kind: "playing", run });
        player.setFigures(predicts);
      },
      printed(text, kind) {
        if (kind === "note") {
          send({ kind: "printed", run, text, isNote: true });
          return;
        }
        if (!output) setTimeout(flush, OUTPUT_EVERY_MS);
        output = (output + text).slice(-LONGEST_OUTPUT);
      },
      figures: (figures) => send({ kind: "figures", run, ...figures }),
      saved: (saves) => send({ kind: "saved", run, saves: compact(saves) }),
      ended(failure) {
        flush();
        send({ kind: "ended", run, failure });
      },
    },
  });

  port.onmessage = ({ data: message }: MessageEvent<ToFrame>) => {
    switch (message.kind) {
      case "start":
        [run, isPlaying, output] = [message.run, false, ""];
        player.setFigures(false); // until the first picture, which comes far sooner so
        {
          player.start(message.game);
          return;
        }
      case "stop": {
        player.stop();
        return;
      }
      case "switches":
        predicts = message.predicts;
        player.setFigures(predicts && isPlaying);
        player.setMuted(!message.sound);
        {
          player.setOverlay(message.overlay);
          return;
        }
      case "request":
        player.request(message.request).then(
          ({ value, files }) =>
            send({ kind: "reply", id: message.id, value, files: compact(files) }),
          (error: unknown) => send({ kind: "refusal", id: message.id, message: String(error) }),
        );
    }
  };

  addEventListener("keydown", (event) => {
    const key = event.key === "Escape" ? "leave" : shortcutOf(event);
    if (!key) return;
    event.preventDefault();
    send({ kind: "key", key });
  });
}

function compact(files: Files): Files {
  return Object.fromEntries(Object.entries(files).map(([place, data]) => [place, data.slice()]));
}

// Outside a sandbox it would run another site's code with the visitor's work in reach.
if (self.origin === "null") {
  onmessage = ({ source, data, ports: [port] }: MessageEvent<Runtime>) => {
    if (source !== parent || !port) return;
    onmessage = null;
    serve(port, data);
  };
  ondragover = ondrop = (event) => event.preventDefault();
}
