import { LarderError, messageOf } from '../core/errors.ts';

const PENDING_FAILURE = /^.*Attempting to execute an unsuccessful or closed pending query result\nError: /;
const LOCATION = /(?=\n\nLINE \d+:)/;
const EXTENSION = /(?:exists in the|required extension|INSTALL) '?(\w+)/;
const ABOUT_EXTENSION = /^(?:Extension Autoloading|Missing Extension|Catalog|Binder) Error: [^\n]*extension/;

const WAYS_OUT: Record<string, string> = {
  icu: 'All times are UTC: use TIMESTAMP, and add an INTERVAL to shift it.',
  json: 'A json field is text: regexp_extract can pick a value out of it, or a recipe can give that value its own field.',
};

/** DuckDB's error message, with line numbers corrected for the one line that Larder puts before the query. */
export function sqlError(error: unknown): LarderError {
  const message = unwrapped(messageOf(error)).replace(PENDING_FAILURE, '');
  return new LarderError(ABOUT_EXTENSION.test(message) ? missingExtension(message) : renumbered(message));
}

/** Some of DuckDB's errors arrive as the JSON that it passes around inside. */
function unwrapped(message: string): string {
  if (!message.startsWith('{"exception_type"')) return message;
  const { exception_type, exception_message } = JSON.parse(message);
  return `${exception_type} Error: ${exception_message}`;
}

function renumbered(message: string): string {
  // A syntax error comes with its location twice.
  const [cause = '', location] = message.split(LOCATION);
  if (!location) return cause;
  // The number keeps its width, so the caret on the next line stays in place.
  return cause + location.replace(/\d+/, (line) => String(Number(line) - 1).padStart(line.length));
}

function missingExtension(message: string): string {
  const extension = EXTENSION.exec(message)?.[1];
  if (!extension) return renumbered(message);
  const feature = /with name ("[^"]+")/.exec(message)?.[1] ?? 'This query';
  const cause = `${feature} needs DuckDB's ${extension} extension, which Larder does not include.`;
  return `${cause} ${WAYS_OUT[extension] ?? 'A query can read only the tables of its collection.'}`;
}
