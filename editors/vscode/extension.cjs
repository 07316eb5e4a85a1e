const { DebugAdapterExecutable, debug, window, workspace } = require("vscode");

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
        return { ...configuration, type: "wick", request: "launch", name: "Debug this file", program };
      },
    }),
  );
};
