let allowed: boolean | undefined;

/** Whether JavaScript may be generated at run time. False under a Content Security Policy without `unsafe-eval`, and the like. */
export function mayGenerateCode(): boolean {
  try {
    allowed ??= new Function("return true")() as boolean;
  } catch {
    allowed = false;
  }
  return allowed;
}
