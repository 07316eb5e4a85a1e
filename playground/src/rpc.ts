/** Calls between the page and its workers. */

type Methods = Record<string, (...args: never[]) => unknown>;

interface Request {
  readonly id: number;
  readonly name: string;
  readonly args: never[];
}

interface Reply {
  readonly id: number;
  readonly result?: unknown;
  readonly error?: string;
}

/** In a worker: answers the page's calls. */
export function serve(methods: Methods): void {
  addEventListener("message", async ({ data: { id, name, args } }: MessageEvent<Request>) => {
    try {
      postMessage({ id, result: await methods[name]!(...args) } satisfies Reply);
    } catch (error) {
      postMessage({ id, error: error instanceof Error ? error.message : String(error) } satisfies Reply);
    }
  });
}

/** In the page: a worker that serves `Served`. */
export class Remote<Served extends Methods> {
  private worker: Worker | undefined;
  private readonly pending = new Map<number, { resolve(result: never): void; reject(error: Error): void }>();
  private calls = 0;

  constructor(private readonly spawn: () => Worker) {
    this.worker = this.start();
  }

  call<Name extends keyof Served & string>(
    name: Name,
    ...args: Parameters<Served[Name]>
  ): Promise<Awaited<ReturnType<Served[Name]>>> {
    const id = this.calls++;
    this.worker ??= this.start();
    this.worker.postMessage({ id, name, args } satisfies Request);
    return new Promise((resolve, reject) => this.pending.set(id, { resolve, reject }));
  }

  /** Ends whatever the worker is doing. The calls in progress never settle, so nothing that waits for them goes on. */
  restart(): void {
    this.discard();
    this.worker = this.start();
  }

  private discard(): void {
    if (this.worker) {
      this.worker.onmessage = null;
      this.worker.onerror = null;
      this.worker.terminate();
    }
    this.worker = undefined;
    this.pending.clear();
  }

  private start(): Worker {
    const worker = this.spawn();
    worker.onmessage = ({ data: { id, result, error } }: MessageEvent<Reply>) => {
      const call = this.pending.get(id)!;
      this.pending.delete(id);
      if (error === undefined) call.resolve(result as never);
      else call.reject(new Error(error));
    };
    worker.onerror = ({ message }) => {
      const error = new Error(message || "The page could not start its worker. Is its server still running?");
      for (const { reject } of this.pending.values()) reject(error);
      this.discard();
    };
    return worker;
  }
}
