/** The messages that the page itself handles, as the command does, and its log of all others. */
import { Fault, type Host, type Message, type Observer, toText } from "wickvm/ges";
import { excerpt } from "../../text.js";
import type { Terminal } from "../../worker/terminal.js";

const MAX_STATUS = 255;
/** Of a message in the log, in UTF-16 units. */
const LONGEST_ENTRY = 400;
const OWN_MESSAGES = new Set(["ConsoleOut", "ConsoleErr", "ErrorCode", "initialization"]);

/** `setStatus` gets the exit status that each `ErrorCode` asks for. */
export function subscribeConsole(host: Host, terminal: Terminal, setStatus: (status: number) => void): void {
  const lineOf = ({ values }: Message): string => `${values.map(toText).join("")}\n`;
  host.on("ConsoleOut", (_, message) => terminal.write("stdout", lineOf(message)));
  host.on("ConsoleErr", (_, message) => terminal.write("stderr", lineOf(message)));
  host.on("ErrorCode", (_, { values }) => {
    const status = values[0] ?? 0;
    if (values.length <= 1 && Number.isInteger(status) && status >= 0 && status <= MAX_STATUS) setStatus(status);
    else
      throw new Fault("cli.errorCodeArgument", `ErrorCode takes one whole number from 0 to ${MAX_STATUS}, or nothing`);
  });
}

/** Writes a line for each handler that is given a message, and for each message that none takes. */
export function messageLog(terminal: Terminal): Observer {
  const entryOf = (message: Message): string => excerpt(`${message}`, LONGEST_ENTRY).replaceAll("\n", "\\n");
  const noteRefusal = (message: Message, accepted: boolean): void => {
    if (!accepted) terminal.log("stderr", `No handler takes ${entryOf(message)}\n`);
  };
  return {
    dispatchStarted(message, handler): void {
      if (OWN_MESSAGES.has(message.name)) return;
      const isOther = !handler.startsWith(`${message.name}(`);
      terminal.log("stdout", `${entryOf(message)}${isOther ? ` → ${handler}` : ""}\n`);
    },
    emitted: noteRefusal,
    published: (message) => terminal.log("stdout", `publish ${entryOf(message)}\n`),
  };
}
