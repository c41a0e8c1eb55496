// What is shown in place of the editor for a file that is no text.
import * as v from "valibot";
import type { Bytes } from "../player/types.ts";
import { button, make, messageOf } from "./dom.ts";
import { Text } from "./messages.ts";
import type { Project } from "./project.ts";
import type { Sandbox } from "./sandbox.ts";
import { spriteLines } from "./sprite_code.ts";

const LARGEST_SHOWN = 320;
const MOST_ZOOM = 12;

const Description = v.object({
  name: v.pipe(v.string(), v.regex(/^[\p{L}\p{N}_.]{1,200}$/u)),
  summary: Text,
  warnings: v.pipe(v.array(Text), v.maxLength(20)),
});

interface Uses {
  addSprite(name: string): void;
  cut(name: string): void;
}

export function preview(
  place: string,
  data: Bytes,
  { files, board }: Project,
  sandbox: Sandbox,
  uses: Uses,
): Node[] {
  const isPicture = /\.(png|ase|aseprite)$/i.test(place);
  const howToUse = (name: string) =>
    isPicture
      ? [
          make("pre", {}, ...spriteLines(name)),
          make(
            "footer",
            {},
            button("Add to the game", () => uses.addSprite(name), "go"),
            button("Cut into frames", () => uses.cut(name)),
          ),
        ]
      : [make("pre", {}, `import ${name}`)];
  const facts = make("div", { role: "status" }, make("p", {}, "Reading…"));
  sandbox.request("describe", { place, board }, files, Description).then(
    ({ value: { name, summary, warnings } }) =>
      facts.replaceChildren(
        make("p", {}, summary),
        ...warnings.map((warning) => make("p", { className: "note" }, warning)),
        ...howToUse(name),
      ),
    (error: unknown) => facts.replaceChildren(make("p", { className: "error" }, messageOf(error))),
  );
  return isPicture ? [picture(place, data), facts] : [facts];
}

function picture(alt: string, data: Bytes): HTMLElement {
  const image = make("img", {
    alt,
    src: URL.createObjectURL(new Blob([data], { type: "image/png" })),
  });
  image.onload = image.onerror = () => {
    const { naturalWidth: width, naturalHeight: height } = image;
    const zoom = Math.floor(
      Math.min((2 * LARGEST_SHOWN) / width, LARGEST_SHOWN / height, MOST_ZOOM),
    );
    Object.assign(image, { hidden: !width, width: width * Math.max(zoom, 1) });
    URL.revokeObjectURL(image.src);
  };
  return image;
}
