/** A refusal whose message is written for the user: it names the cause and the way out. */
export class LarderError extends Error {
  override name = 'LarderError';
}

/** A file ends too early. Thrown after everything before the cut has been yielded. */
export class CutOffError extends LarderError {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
