// The lines that put a picture into a program.
import { pythonLanguage } from "@codemirror/lang-python";

interface Insertion {
  from: number;
  insert: string;
}

/** `name` may have dots, as in art.hero_png. */
export function spriteLines(name: string, scene = "scene"): [string, string] {
  const sprite = name.replace(/^.*\.|_png$/g, "");
  return [
    `import ${name}\n`,
    `${sprite}_sprite = ${scene}.add(pg.Sprite(${name}.bitmap(pg), 40, 40))\n`,
  ];
}

/**
 * The import goes after the first ones, and the sprite before the main loop, so that it is in front.
 * Null if the program makes no scene at its top level.
 */
export function spriteInsertions(source: string, name: string): Insertion[] | null {
  const setup = /^(\w+)\b.*= *(?:picogame_game\.setup|pg\.Scene)\(/m.exec(source);
  if (!setup) return null;
  const top = pythonLanguage.parser.parse(source).topNode;
  const imports = top.getChildren("ImportStatement").filter(({ from }) => from < setup.index);
  const afterImports = source.indexOf("\n", imports.at(-1)?.to) + 1;
  const loop = top.getChildren("WhileStatement").findLast(({ from }) => from > setup.index);
  const made = top.childAfter(setup.index)?.to ?? source.length;
  const [importLine, spriteLine] = spriteLines(name, setup[1]);
  const missing = ["import picogame as pg\n", importLine].filter((line) => !source.includes(line));
  return [
    { from: afterImports, insert: missing.join("") },
    loop
      ? { from: loop.from, insert: `${spriteLine}\n` }
      : { from: made, insert: `\n${spriteLine.trim()}` },
  ];
}
