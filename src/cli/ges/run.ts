import { type Command, InvalidArgumentError, Option } from "commander";
import { BindingKind, type Program } from "../../ges/format/model.js";
import * as bundled from "../../ges/index.js";
import { didYouMean } from "../../source/suggest.js";
import { repeatable } from "../options.js";
import { failure } from "./failures.js";
import { compileFiles, inputsOf, programsOf } from "./inputs.js";
import { takeMainArguments } from "./main-arguments.js";
import { addInputs, addVerbosity, type CommonFlags } from "./options.js";
import { loadPlugins } from "./plugins.js";
import { Session } from "./session.js";

interface Flags extends CommonFlags {
  readonly scenario?: string[];
  readonly seed?: bigint;
  readonly maxMessages: number;
  readonly maxSteps: number;
  readonly limit?: Partial<bundled.Limits>;
  readonly jit: keyof typeof JIT_MODES;
  readonly debug: boolean;
  readonly profile?: boolean;
}

const JIT_MODES = { auto: true, always: "eager", off: false } as const;

export function define(command: Command): void {
  const { maxProcessedEventsPerRun, maxExecutionSteps } = bundled.DEFAULT_LIMITS;
  addInputs(command, ".ges sources, which are compiled together, or .gesb files, which share one host");
  const mainArguments = takeMainArguments(command);
  addVerbosity(command, "trace each message on stderr")
    .description("run Game Event Script: initialize the programs, and then send Main(args)")
    .usage("[options] <files...> [-- arguments...]")
    .addOption(repeatable("--scenario <file>", "a source whose initialization sends messages, in place of Main"))
    .option("--seed <integer>", "make random draws repeatable", parseSeed)
    .option("--max-messages <n>", "the most messages handled without a wait", parsePositive, maxProcessedEventsPerRun)
    .option("--max-steps <n>", "the most opcodes of one handler", parsePositive, maxExecutionSteps)
    .option("--limit <name=n>", "set another limit, such as maxLoopIterations=1e7 (repeatable)", addLimit)
    .addOption(new Option("--jit <mode>", "when to compile").choices(Object.keys(JIT_MODES)).default("auto"))
    .option("--no-debug", "compile without debug information, so that errors name no source line")
    .option("--profile", "print opcodes by handler and by source line on stderr")
    .action((words: string[], flags: Flags) => run(command, words, mainArguments(), flags));
}

async function run(command: Command, words: string[], args: string[] | undefined, flags: Flags): Promise<void> {
  if (args && flags.scenario) command.error("error: a scenario takes the place of Main, so there are no arguments");
  const inputs = inputsOf(command, words);
  const scenario = flags.scenario && inputsOf(command, flags.scenario);
  if (scenario?.areBinaries) command.error("error: a scenario must be a source");
  const plugins = await loadPlugins(flags.plugin);
  const options = { debugInfo: flags.debug, externalTypes: plugins.externalTypes };
  const programs = await programsOf(inputs, options);
  const files = new Map(programs.map((program, index) => [program, inputs.paths[index]!]));
  if (scenario) files.set(await compileFiles(scenario.paths, options), scenario.paths[0]!);

  const session = new Session(plugins.library ?? bundled, plugins, files, {
    // The host's own default would load Node's crypto module, which takes longer than running a small program.
    seed: flags.seed ?? Math.floor(Math.random() * Number.MAX_SAFE_INTEGER),
    limits: { maxProcessedEventsPerRun: flags.maxMessages, maxExecutionSteps: flags.maxSteps, ...flags.limit },
    jit: JIT_MODES[flags.jit],
    profile: flags.profile,
    verbose: flags.verbose,
    quiet: flags.quiet,
  });
  if (!scenario && !programs.some(hasMain)) {
    const hint = "write 'on Main(args) { ... }', or send other messages from a --scenario";
    throw failure("cli.missingMain", "No handler takes Main(args)", { hint });
  }
  await session.toEnd(scenario ? undefined : (args ?? []));
}

function hasMain({ bindings, strings }: Program): boolean {
  return bindings.some(({ kind, name, argumentNames, requiredTags }) => {
    if (strings[name] !== "Main" || requiredTags.length > 0) return false;
    const takesArgs = argumentNames.length === 1 && strings[argumentNames[0]!] === "args";
    return kind === BindingKind.MessageNameHandler || (kind === BindingKind.MessageHandler && takesArgs);
  });
}

function parseSeed(text: string): bigint {
  if (/^[+-]?\d+$/.test(text) && BigInt.asIntN(64, BigInt(text)) === BigInt(text)) return BigInt(text);
  throw new InvalidArgumentError("Give a whole number from -2^63 to 2^63 - 1.");
}

function parseCount(text: string, least: number): number {
  if (/^\d+(?:e\d+)?$/.test(text) && Number.isSafeInteger(+text) && +text >= least) return +text;
  throw new InvalidArgumentError(`Give a whole number of at least ${least}, such as 1000 or 1e6.`);
}

function parsePositive(text: string): number {
  return parseCount(text, 1);
}

/** Messages spell a limit with a capital and the library without, so both are taken. */
function addLimit(text: string, earlier: Flags["limit"]): Flags["limit"] {
  const [written = "", count = ""] = text.split(/=(.*)/s);
  const names = Object.keys(bundled.DEFAULT_LIMITS);
  const name = names.find((known) => known.toLowerCase() === written.toLowerCase());
  if (name) return { ...earlier, [name]: parseCount(count, 0) };
  throw new InvalidArgumentError(`No such limit; ${didYouMean(written, names) ?? `they are ${names.join(", ")}`}`);
}
