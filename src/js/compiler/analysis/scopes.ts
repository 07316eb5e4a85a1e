/**
 * What analysis finds out about variables and functions.
 *
 * Places in a module are given as ticks: the count of things that analysis has met so far. It meets them in the order
 * in which they run, which after classes are rewritten is not the order of the text.
 */
import type { Source } from "../../../source/source.js";
import type { FunctionKind } from "../../abi.js";
import type { acorn, FunctionNode, Statement } from "../ast.js";

/** `function` is a hoisted declaration, and `given` is there on entry: `this`, `arguments` and their kin. */
export type BindingKind = "var" | "let" | "const" | "function" | "parameter" | "given";

export type Primitive = string | number | boolean | null;

/** A function that a call can name, without a closure. */
export interface Callee {
  readonly module: string;
  readonly name: string;
  readonly kind: FunctionKind;
  readonly usesThis: boolean;
  /** Whether it looks at how many arguments it was given, or whether by `new`. */
  readonly usesCount: boolean;
  /** Whether `new` can give anything other than the object that was passed as `this`. */
  readonly replacesThis: boolean;
}

export class Binding {
  /** In the order of their ticks. */
  readonly references: Reference[] = [];
  /** From this tick it is sure to have its value, up to `readyUntil`, which only a `switch` makes finite. */
  readyAt = Number.POSITIVE_INFINITY;
  readyUntil = Number.POSITIVE_INFINITY;
  /** The literal that a `const` is initialised with. */
  constant: Primitive | undefined = undefined;
  /** The function that it is initialised with, or the constructor of its class. */
  fn: Fn | undefined = undefined;
  /** The functions that cannot run before something has read this variable. */
  guards: Fn[] = [];
  /** For the variable of a `for (let ...; ...; ...)`, the ticks of the loop's body. */
  loopBody: readonly [from: number, to: number] | undefined = undefined;
  isExported = false;
  isAssigned = false;
  /** Some use may come before its declaration, so until then it holds a hole. */
  isChecked = false;
  /** Closures share it, through an Array of one element. */
  isBoxed = false;
  /** The Candle global that holds it, if its scope is entered only once and more than one function uses it. */
  global: string | undefined = undefined;

  constructor(
    readonly name: string,
    readonly kind: BindingKind,
    readonly scope: Scope,
  ) {}
}

/** A module's exports. */
export interface Namespace {
  /** The Candle global that holds it as an object, once that has been needed. */
  readonly global: string;
  /** Whether an object with its present values would stay true. */
  readonly isSettled: boolean;
  names(): string[];
  find(name: string): Binding | Namespace | undefined;
}

/** One use of a name. */
export class Reference {
  /** Missing for a name that no module declares. For an import, it is the variable that was exported. */
  binding: Binding | undefined = undefined;
  isImport = false;
  /** For `import * as name`, in place of a variable. */
  namespace: Namespace | undefined = undefined;
  needsCheck = false;
  /** The same expression assigns the variable later, so its register cannot stand for the value that is read here. */
  isOverwritten = false;

  /** `expression` numbers the outermost expression around it. A write that is `last` ends that expression. */
  constructor(
    readonly node: acorn.Identifier,
    readonly scope: Scope,
    readonly tick: number,
    readonly expression: number,
    readonly write: "no" | "inner" | "last",
  ) {}

  /** Points it at another module's export. */
  import(target: Binding | Namespace): this {
    this.isImport = true;
    if (!(target instanceof Binding)) this.namespace = target;
    else {
      this.binding = target;
      this.needsCheck = target.isChecked;
    }
    return this;
  }
}

export class Scope {
  readonly bindings = new Map<string, Binding>();
  /** The function declarations that are made on entry. */
  readonly hoisted: [Binding, Fn][] = [];

  /** `label` makes the names of its globals unique and lasting. A scope that `isOnce` is never entered again. */
  constructor(
    readonly parent: Scope | undefined,
    readonly fn: Fn,
    readonly isOnce: boolean,
    readonly label: string,
    readonly enteredAt: number,
  ) {}
}

/** A function, or the code of a module. */
export class Fn {
  /** The scope of the parameters, and that of the body. They are one unless a parameter is more than a name. */
  head!: Scope;
  body!: Scope;
  /** The variables of outer functions that its closure holds. */
  readonly captures = new Set<Binding>();
  bindingCount = 0;
  /** The tick at which its closure is made, and the first at which it could be called. */
  createdAt = 0;
  callableAt = 0;
  /** What runs before its parameters are bound: a base class's fields. */
  prelude: Statement | undefined = undefined;
  isAsync = false;
  returnsValue = false;
  /** Its name in the executable, once it has one. */
  compiledName: string | undefined = undefined;

  /** `node` is missing for a module. `path` is the name with those of what it is in, such as `Player.move`. */
  constructor(
    readonly node: FunctionNode | undefined,
    readonly parent: Fn | undefined,
    readonly source: Source,
    readonly name: string,
    readonly path: string,
  ) {}

  get isArrow(): boolean {
    return this.node?.type === "ArrowFunctionExpression";
  }

  get kind(): FunctionKind {
    const { node } = this;
    if (node?.generator) return node.async ? "asyncGenerator" : "generator";
    if (this.isAsync) return "async";
    if (node?.role?.isConstructor) return "class";
    return !node || this.isArrow || node.isMethod ? "method" : "function";
  }
}

/** The names of what a function is given. No identifier can be spelt like those that start with `%`. */
export const THIS = "this";
export const ARGUMENTS = "arguments";
export const NEW_TARGET = "%newTarget";
/** The object that `new` made, which in a derived constructor is not yet `this`. */
export const FRESH = "%fresh";
/** The second parameter as it was passed. Only the library can name it. */
export const COUNT = "%count";
/** Has no value. By naming it, a function of the library keeps all its parameters, for `js.arguments()`. */
export const ALL_PARAMETERS = "%parameters";

/** What analysis has attached to the nodes of all modules. */
export class Annotations {
  readonly references = new Map<acorn.Node, Reference>();
  /** The variable that an identifier in a declaration initialises. */
  readonly declared = new Map<acorn.Node, Binding>();
  readonly scopes = new Map<acorn.Node, Scope>();
  readonly functions = new Map<acorn.Node, Fn>();
  /** Whether any iterator could notice that it was not closed after an error. If not, loops need not catch errors. */
  hasClosableIterators = false;
}
