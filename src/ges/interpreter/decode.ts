/** Turns a routine's instructions into actions. It relies on the program having been validated. */
import { BindingKind, type Instruction } from "../format/model.js";
import {
  Flag,
  Opcode,
  type OpcodeName,
  opcodeInfo,
  operandsOf,
  SeriesKind,
  signed16,
  successorsOf,
  wordOf,
} from "../format/opcodes.js";
import { payloadFloat, payloadInteger } from "../format/payload.js";
import { MemberSite } from "../runtime/access.js";
import { numericOperand } from "../runtime/arithmetic.js";
import { meter, spend } from "../runtime/limits.js";
import { truthOf } from "../runtime/logic.js";
import { valueAt } from "../runtime/maps.js";
import { fromBigInt } from "../runtime/numbers.js";
import { checkDepth } from "../runtime/sizes.js";
import { type List, MapValue, measure, percentage, Series, Tag, type Value, withUnit } from "../runtime/values.js";
import type { Linkage } from "./linkage.js";
import { MAKERS, unitIn, wrongShape } from "./operations.js";
import { PURE } from "./pure.js";
import {
  type Action,
  type Apply,
  type Body,
  Form,
  NO_JUMP,
  NO_REGISTER,
  type Operand,
  type Routine,
} from "./routine.js";

const UNREACHED = -1;

/** The value that a Load or Stage instruction holds, or `undefined` if it holds none. */
function literalIn(instruction: Instruction, name: OpcodeName, linkage: Linkage): Value | undefined {
  switch (name.replace(/^(Load|Stage)/, "")) {
    case "Nothing":
      return null;
    case "True":
      return true;
    case "False":
      return false;
    case "Integer":
      return withUnit(fromBigInt(payloadInteger(instruction)), unitIn(instruction));
    case "Float":
      return measure(payloadFloat(instruction), unitIn(instruction));
    case "Percentage":
      return percentage(payloadFloat(instruction));
    case "Text":
      return linkage.text(instruction.w1);
    case "Tag":
      return new Tag(linkage.text(instruction.w1));
    case "Handler":
      return linkage.textList(instruction.w2).length > 0 ? linkage.shape(instruction.w2) : undefined;
    case "CreateSeries":
      return new Series(instruction.w2 === SeriesKind.Fibonacci ? "fibonacci" : "factorial");
    default:
      return undefined;
  }
}

const BRANCHES: Partial<Record<OpcodeName, (value: Value) => boolean>> = {
  JumpIfTrue: (value) => truthOf(value) === true,
  JumpIfFalse: (value) => truthOf(value) === false,
  JumpIfNotTrue: (value) => truthOf(value) !== true,
  JumpIfNothing: (value) => value === null,
};

/** The opcodes whose result may nest more deeply than their operands. */
const NESTING =
  /^(Create(List|Map)|Add|Zip|Cartesian|LoadMessage|BindHandler|EntriesOfMap|ConstructData)$|BuilderFinish/;

/** Gathering more operands than this is charged as work, since one opcode can name thousands. */
const FREE_OPERANDS = 16;

export function decode(routine: Routine): Body {
  return new Decoder(routine).body();
}

class Decoder {
  private readonly linkage: Linkage;
  private readonly code: readonly Instruction[];
  private readonly constants: Value[] = [];
  private readonly loops = new Map<number, number>();
  /** The size of the frame on arrival at each instruction. */
  private readonly frames: Int32Array;
  private size: number;
  private staged: number[] = [];
  private restarts = false;

  constructor(private readonly routine: Routine) {
    this.linkage = routine.linkage;
    this.code = this.linkage.program.code;
    this.frames = new Int32Array(routine.end - routine.start).fill(UNREACHED);
    this.size = routine.arity;
  }

  body(): Body {
    this.findFrames();
    const actions = Array.from(this.frames, (frame, index) =>
      frame === UNREACHED ? undefined : this.action(this.routine.start + index, frame),
    );
    return { actions, size: this.size, constants: this.constants, loops: this.loops };
  }

  private findFrames(): void {
    const { start, arity } = this.routine;
    this.frames[0] = arity;
    for (let todo = [start], address = todo.pop(); address !== undefined; address = todo.pop()) {
      const instruction = this.code[address]!;
      const growth = instruction.opcode === Opcode.RegisterLocals ? signed16(instruction.w1) : 0;
      const frame = this.frames[address - start]! + growth;
      this.size = Math.max(this.size, frame);
      for (const next of successorsOf(instruction, address)) {
        if (next <= address) this.loops.set(next, Math.max(address, this.loops.get(next) ?? 0));
        if (this.frames[next - start] === UNREACHED) todo.push(next);
        this.frames[next - start] = frame;
      }
    }
    this.restarts = this.loops.has(start);
  }

  private action(address: number, frameSize: number): Action {
    const instruction = this.code[address]!;
    const { name, flow, staging } = opcodeInfo(instruction.opcode)!;
    const operands: Operand[] = [];
    const action: Action = {
      address,
      form: Form.Compute,
      shortcut: name,
      target: NO_REGISTER,
      targets: undefined,
      operands,
      apply: undefined,
      jump: flow === "jump" || flow === "branch" ? instruction.w2 : NO_JUMP,
      callee: undefined,
      isPredicate: false,
      detail: undefined,
      frameSize,
    };
    for (const { kind, word } of operandsOf(instruction)) {
      const index = wordOf(instruction, word);
      if (kind === "dst") action.target = index;
      else if (kind === "dsts") action.targets = this.linkage.registers(index);
      else if (kind === "r") operands.push(index);
      else if (kind === "regs" || kind === "srcs") operands.push(this.linkage.registers(index));
    }
    const literal = literalIn(instruction, name, this.linkage);
    if (staging === "stage") {
      this.staged.push(literal === undefined ? instruction.w1 : this.size + this.constants.push(literal) - 1);
      return Object.assign(action, { form: Form.Skip, operands: [] });
    }
    if (staging === "consume") operands.push(this.staged.splice(0));
    if (literal !== undefined) Object.assign(action, { form: Form.Constant, detail: literal });
    else this.interpret(action, instruction, name);
    if (action.form === Form.Compute) this.addChecks(action, name);
    if (action.form === Form.Compute && (name === "CreateList" || name === "CreateMap")) this.foldTable(action);
    return action;
  }

  /** Fills in what is particular to the opcode. */
  private interpret(action: Action, instruction: Instruction, name: OpcodeName): void {
    const { linkage } = this;
    const { w1, w2, unitAndFlags } = instruction;
    action.apply = BRANCHES[name] ?? PURE[name] ?? MAKERS[name]?.(instruction, linkage, name);
    switch (name) {
      case "Nop":
        action.form = Form.Skip;
        break;
      case "RegisterLocals":
        this.changeFrame(action, signed16(w1));
        break;
      case "Jump":
        action.form = Form.Jump;
        break;
      case "JumpIfTrue":
      case "JumpIfFalse":
      case "JumpIfNotTrue":
      case "JumpIfNothing":
        action.form = Form.Branch;
        break;
      case "ReturnVoid":
      case "ReturnValue":
        action.form = Form.Return;
        break;
      case "Call":
      case "CreateRecord": {
        const entry = name === "Call" ? w2 : linkage.binding(BindingKind.Record, w1).entryAddress;
        action.form = Form.Call;
        action.callee = linkage.routine(entry, (action.operands[0] as number[]).length);
        action.isPredicate = name === "Call" && (unitAndFlags & Flag.Predicate) !== 0;
        break;
      }
      case "CastCustom": {
        const record = linkage.record(linkage.text(w2));
        if (!record) break;
        action.form = Form.Convert;
        action.callee = linkage.routine(record.entryAddress, record.labels.length);
        action.detail = (map: MapValue): List => record.labels.map((label) => valueAt(map, label));
        break;
      }
      case "ParseLiteral":
        action.form = Form.Parse;
        break;
      case "IteratorNext":
        action.form = Form.Next;
        break;
      // Nothing else can refer to an iterator, so closing one is forgetting it.
      case "IteratorClose":
        Object.assign(action, { form: Form.Constant, target: w1, operands: [], detail: null });
        break;
      // Only a handler without a name gets here.
      case "LoadHandler":
        action.apply = wrongShape;
        break;
      case "MemberAccess": {
        const site = new MemberSite(linkage.text(w1));
        action.detail = site;
        action.apply = (object: Value) => site.read(object);
        break;
      }
      case "CreateRecordValue":
        action.detail = linkage.text(w2);
        break;
      case "CreateMap":
        this.createMap(action, w1);
        break;
      default:
        action.detail = instruction;
    }
    if (unitAndFlags & Flag.StrictNumeric && opcodeInfo(instruction.opcode)!.class === "N") {
      const operate = action.apply!;
      action.apply = (a: Value, b: Value = null, c: Value = null) =>
        operate(numericOperand(a), numericOperand(b), numericOperand(c));
      // The shortcuts of the others are for plain numbers, which numeric mode leaves as they are.
      if (name === "Move") action.shortcut = "CastNumeric";
    }
  }

  /** A register holds nothing when it is added. A new frame already has nothing in all of them. */
  private changeFrame(action: Action, growth: number): void {
    const isNew = action.address === this.routine.start && !this.restarts;
    action.form = growth <= 0 || isNew ? Form.Skip : Form.Clear;
    if (action.form === Form.Skip) return;
    spend(growth);
    action.targets = Array.from({ length: growth }, (_, index) => action.frameSize + index);
  }

  /** Gathers the staged values in the order of their keys, so that the list is the map's own. */
  private createMap(action: Action, keys: number): void {
    const staged = action.operands[0] as number[];
    if (staged.length !== this.linkage.textList(keys).length) {
      Object.assign(action, { form: Form.Constant, operands: [], detail: null });
      return;
    }
    const { shape, sources } = this.linkage.layout(keys);
    action.operands = [sources.map((source) => staged[source]!)];
    action.detail = shape;
    action.apply = (values: List) => new MapValue(shape, values, undefined);
  }

  /** The language has no constant lists or maps, so programs write their tables in place. Each is made only once. */
  private foldTable(action: Action): void {
    const staged = action.operands[0] as number[];
    if (meter.limits.maxValueDepth < 2 || staged.some((register) => register < this.size)) return;
    const table = action.apply!(staged.map((register) => this.constants[register - this.size]!));
    Object.assign(action, { form: Form.Constant, operands: [], detail: table });
  }

  private addChecks(action: Action, name: OpcodeName): void {
    const wrap = (wrapper: (apply: Apply) => Apply): void => {
      action.apply = wrapper(action.apply!);
      action.shortcut = undefined;
    };
    const gathered = action.operands.reduce(
      (count: number, operand) => count + (typeof operand === "number" ? 0 : operand.length),
      0,
    );
    if (gathered > FREE_OPERANDS) {
      wrap((apply) => (...operands) => {
        spend(gathered);
        return apply(...operands);
      });
    }
    if (meter.limits.maxValueDepth < Infinity && NESTING.test(name)) {
      wrap(
        (apply) =>
          (...operands) =>
            checkDepth(apply(...operands)),
      );
    }
  }
}
