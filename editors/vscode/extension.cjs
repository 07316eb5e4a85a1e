const { DebugAdapterExecutable, commands, debug, window, workspace } = require("vscode");

function launchOf(program) {
  return { type: "wick", request: "launch", name: "Debug this file", program };
}

exports.activate = ({ subscriptions }) => {
  subscriptions.push(
    debug.registerDebugAdapterDescriptorFactory("wick", {
      createDebugAdapterDescriptor({ workspaceFolder }) {
        const [command, ...args] = workspace.getConfiguration("wick").get("command");
        return new DebugAdapterExecutable(command, [...args, "dap"], { cwd: workspaceFolder?.uri.fsPath });
      },
    }),
    debug.registerDebugConfigurationProvider("wick", {
      // With no launch.json the configuration is empty, and F5 debugs the open file.
      resolveDebugConfiguration(_folder, configuration) {
        const program = window.activeTextEditor?.document.fileName;
        if (configuration.request) return configuration;
        return { ...configuration, ...launchOf(program) };
      },
    }),
    // F5 in a script may go to Node's debugger, so there is a way to ask for Wick's by name.
    commands.registerCommand("wick.debugFile", (uri = window.activeTextEditor?.document.uri) => {
      if (!uri) return window.showErrorMessage("Open the file that you want to debug.");
      return debug.startDebugging(workspace.getWorkspaceFolder(uri), launchOf(uri.fsPath));
    }),
  );
};
