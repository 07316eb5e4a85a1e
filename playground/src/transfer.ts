/** How programs come and go: files that are picked or dropped, downloads and links. */
import { byId, el, onPress } from "./dom.js";
import { LANGUAGES } from "./languages/index.js";
import { nameHolding } from "./library.js";
import { notify } from "./notice.js";
import type { CodePane } from "./panes/code.js";
import { fromFragment, isShareFragment, toFragment } from "./share.js";
import { tools } from "./workers.js";
import type { Workspace } from "./workspace.js";

/** Long enough for the browser to start the download. */
const DOWNLOAD_LIFETIME = 60_000;

export function setUpFiles(workspace: Workspace): void {
  const picker = byId<HTMLInputElement>("picker");
  onPress("open", () => picker.click());
  picker.addEventListener("change", () => {
    if (picker.files?.[0]) void workspace.openFile(picker.files[0]);
    picker.value = "";
  });

  const cover = byId("drop");
  // Capturing keeps the editor from pasting a dropped file in as text.
  const onFiles = (type: "dragenter" | "dragover" | "drop", action?: (files: FileList) => void): void => {
    const listener = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      cover.hidden = type === "drop";
      action?.(event.dataTransfer.files);
    };
    addEventListener(type, listener, { capture: true });
  };
  onFiles("dragenter");
  onFiles("dragover");
  onFiles("drop", (files) => {
    if (files.length > 1) notify("error", "Drop one file at a time.");
    else if (files[0]) void workspace.openFile(files[0]);
  });
  cover.addEventListener("dragleave", () => {
    cover.hidden = true;
  });
}

export async function download({ subject, language }: CodePane): Promise<void> {
  const executable = await tools.call("executable", subject);
  if (!executable) return notify("error", "There is nothing to download, since the source has errors.");
  const href = URL.createObjectURL(executable);
  el("a", { href, download: subject.name.replace(/(\.\w+)?$/, language.executableExtension) }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_LIFETIME);
}

export async function share(workspace: Workspace): Promise<void> {
  const { revision } = workspace;
  const link = new URL(await toFragment(workspace.draft), location.href).href;
  const copied = await copy(link);
  // The program was edited meanwhile, so the link is out of date already.
  if (revision !== workspace.revision) return;
  history.replaceState(null, "", link);
  const field = el("input", { readonly: true, value: link, "aria-label": "Link", focus: () => field.select() });
  notify("link", copied ? "Link copied." : "Copy this link:", field);
  if (!copied) field.focus();
}

/** Gives false if the browser does not allow it. */
async function copy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

/** Opens the program in a link's fragment, if it holds one. Nothing runs. */
export async function openLink(workspace: Workspace, fragment: string): Promise<void> {
  if (!isShareFragment(fragment)) return;
  const note = "This program came from a link. It does not run until you press Run.";
  const draft = await fromFragment(fragment);
  workspace.add(nameHolding(draft) ?? `shared${LANGUAGES[draft.language].extension}`, draft, note);
  history.replaceState(null, "", fragment);
}
