import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { parseLaunch } from "../../src/cli/dap/launch.js";
import { root } from "../support/cli.js";

const read = (name) => readFileSync(join(root, "editors/vscode", name), "utf8");
const { contributes } = JSON.parse(read("package.json"));

test("the extension offers every launch setting, and breakpoints in scripts", () => {
  const offered = Object.keys(contributes.debuggers[0].configurationAttributes.launch.properties);
  expect([...offered, "noDebug"].sort()).toEqual(Object.keys(parseLaunch({ program: "a.js" })).sort());
  expect(contributes.breakpoints.map(({ language }) => language)).toEqual(["casm", "javascript", "typescript"]);
});

test("its command and F5 debug the open script with wick dap", () => {
  const given = {};
  const keep = (as) => (name, value) => Object.assign(given, { [as ?? name]: value });
  const vscode = {
    DebugAdapterExecutable: Array,
    commands: { registerCommand: keep(undefined) },
    debug: {
      registerDebugAdapterDescriptorFactory: keep("factory"),
      registerDebugConfigurationProvider: keep("provider"),
      startDebugging: vi.fn(),
    },
    window: { activeTextEditor: { document: { fileName: "/mod.ts", uri: { fsPath: "/mod.ts" } } } },
    workspace: { getConfiguration: () => new Map([["command", ["node", "wick.cjs"]]]), getWorkspaceFolder: () => "/" },
  };
  const extension = {};
  new Function("require", "exports", read("extension.cjs"))(() => vscode, extension);
  extension.activate({ subscriptions: [] });
  const launch = expect.objectContaining({ type: "wick", request: "launch", program: "/mod.ts" });
  given[contributes.commands[0].command]();
  expect(vscode.debug.startDebugging).toHaveBeenCalledWith("/", launch);
  expect(given.provider.resolveDebugConfiguration(undefined, {})).toEqual(launch);
  expect(given.factory.createDebugAdapterDescriptor({}).slice(0, 2)).toEqual(["node", ["wick.cjs", "dap"]]);
});
