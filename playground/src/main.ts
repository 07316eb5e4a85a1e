import { onPress } from "./dom.js";
import { Execution } from "./execution.js";
import { drawIcons } from "./icons.js";
import { notify } from "./notice.js";
import { CodePane } from "./panes/code.js";
import { ConsolePane } from "./panes/console.js";
import { setUpShortcuts } from "./shortcuts.js";
import { setUpSplitter } from "./splitter.js";
import { setUpTheme } from "./theme.js";
import { download, openLink, setUpFiles, share } from "./transfer.js";
import { runner } from "./workers.js";
import { Workspace } from "./workspace.js";

const code: CodePane = new CodePane({
  edited(update): void {
    execution.sourceEdited(update);
    workspace.edited();
  },
  checked: (problems) => consolePane.showProblems(problems),
  breakpointsChanged(): void {
    void execution.configure();
    workspace.saveSoon();
  },
});

const consolePane: ConsolePane = new ConsolePane({
  inputEdited: () => workspace.edited(),
  answered: (text) => void runner.call("answer", text),
  visitProblem: (problem) => code.goTo(problem),
  visitFrame: (frame) => code.visit(frame),
});

const execution = new Execution(code, consolePane);
const workspace = new Workspace(code, consolePane, execution);

// Whatever a command throws is for the user to read.
addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  notify("error", event.reason instanceof Error ? event.reason.message : String(event.reason));
});

drawIcons();
setUpTheme();
setUpSplitter();
setUpShortcuts();
setUpFiles(workspace);
onPress("download", () => download(code));
onPress("share", () => share(workspace));
addEventListener("hashchange", () => openLink(workspace, location.hash));

const fragment = location.hash;
workspace.open();
void openLink(workspace, fragment);
