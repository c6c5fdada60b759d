import { LarderError, messageOf } from '../../core/errors.ts';

export class CancelledError extends Error {
  override name = 'CancelledError';
}

export class StorageFullError extends Error {
  override name = 'StorageFullError';
}

export const isCorruption = (error: unknown) => /SQLITE_(CORRUPT|NOTADB)/.test(messageOf(error));

/** What a file that has changed or gone since it was chosen throws when it is read. */
export const isReadFailure = (error: unknown) =>
  error instanceof Error && ['NotReadableError', 'NotFoundError'].includes(error.name);

/** Turns an error from the browser or SQLite into a message for the user. */
export function toUserError(error: unknown, title: string): unknown {
  const name = error instanceof Error ? error.name : '';
  // SQLite's OPFS driver reports a refused write as an I/O error.
  if (name === 'QuotaExceededError' || /SQLITE_(FULL|IOERR)/.test(messageOf(error))) {
    return new StorageFullError(
      `${title} stopped, because the browser's storage is full. What was stored before is whole. ` +
        'Free some disk space or delete a collection, and the work goes on.',
      { cause: error },
    );
  }
  if (name === 'NotReadableError') {
    return new LarderError(`${title} stopped, because a file changed while it was being read. Try again.`);
  }
  return error;
}
