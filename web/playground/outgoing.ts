// The dialogs by which a game leaves: as a link, as a project, or as files for a board.
import * as v from "valibot";
import type { Catalog, Firmware } from "./catalog.ts";
import { byId, counted, download, messageOf } from "./dom.ts";
import { toLink } from "./link.ts";
import { Text } from "./messages.ts";
import { plainName, type Project } from "./project.ts";
import type { Sandbox } from "./sandbox.ts";
import { zipped } from "./zip.ts";

const BOARD_FOLDER = ".board/"; // as in python/playground/requests.py
const ESCAPES = /(^|\/)\.{0,2}(\/|$)|[\\:]/;

export async function showShare(project: Project): Promise<void> {
  const [field, copy, remark] = [byId("link", HTMLInputElement), byId("copy"), byId("link-remark")];
  field.value = "";
  try {
    field.value = `${location.href.replace(/#.*/, "")}#game=${await toLink(project)}`;
    remark.textContent = `All of the game is in these ${counted(field.value.length)} characters. Later changes need a new link.`;
  } catch (error) {
    remark.textContent = messageOf(error);
  }
  field.hidden = copy.hidden = !field.value;
  copy.textContent = "Copy";
  copy.onclick = async () => {
    field.select();
    try {
      await navigator.clipboard.writeText(field.value);
      copy.textContent = "Copied";
    } catch {
      remark.textContent =
        "This browser lets no page copy. The link is selected: copy it yourself.";
    }
  };
  field.onfocus = () => field.select();
  byId("sharing", HTMLDialogElement).showModal();
}

export function downloadProject({ title, files }: Project): void {
  download(`${plainName(title)}.zip`, zipped(files, `${plainName(title)}/`));
}

export function showDownloads(project: Project, catalog: Catalog, sandbox: Sandbox): void {
  const [choice, report] = [byId("firmware", HTMLSelectElement), byId("report")];
  const start = byId("download-board", HTMLButtonElement);
  const { title = "", firmwares = [] } =
    catalog.boards.find(({ name }) => name === project.board) ?? {};
  byId("board-title").textContent = title;
  choice.replaceChildren(...firmwares.map((firmware) => new Option(firmware.title)));
  choice.hidden = start.disabled = !firmwares.length;
  report.textContent = firmwares.length ? "" : "Choose a real board under the game first.";
  byId("download-project").onclick = () => downloadProject(project);
  start.onclick = async () => {
    const firmware = firmwares[choice.selectedIndex];
    if (!firmware || start.ariaDisabled) return;
    [start.ariaDisabled, report.textContent] = ["true", "Making the files…"];
    report.textContent = await downloadForBoard(project, firmware, sandbox).catch(messageOf);
    start.ariaDisabled = null;
  };
  byId("downloads", HTMLDialogElement).showModal();
}

/** Gives what `picogame deploy` says, without its list of files. */
async function downloadForBoard(
  project: Project,
  firmware: Firmware,
  sandbox: Sandbox,
): Promise<string> {
  const [name, { board }] = [plainName(project.title), project];
  const reply = await sandbox.request(
    "board_files",
    { ...firmware, name, board },
    project.files,
    v.object({ report: Text }),
  );
  const files = Object.entries(reply.files)
    .filter(([place]) => place.startsWith(BOARD_FOLDER) && !ESCAPES.test(place))
    .map(([place, data]): [string, typeof data] => [place.slice(BOARD_FOLDER.length), data]);
  download(`${name}-${board}.zip`, zipped(files));
  return reply.value.report;
}
