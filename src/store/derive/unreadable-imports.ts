import { LarderError } from '../../core/errors.ts';

/** The essential imports that could not be read, by id, each with the reason. */
export class UnreadableImports extends LarderError {
  constructor(readonly reasons: ReadonlyMap<string, string>) {
    super([...reasons.values()].join(' '));
  }
}
