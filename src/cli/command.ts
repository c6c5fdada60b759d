import { existsSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { LarderError, messageOf } from '../core/errors.ts';
import { isLogin, mayHoldSecret, shown } from './secrets.ts';
import type { Terminal } from './terminal.ts';

/** The command line itself is at fault. */
export class UsageError extends LarderError {}

export interface Outcome {
  /** What `--json` prints. */
  data: unknown;
  text: string;
  /** What went wrong, where the command still has a result to give. */
  failures?: string[];
}

export interface Given {
  operands: string[];
  /** The value of an option, if it was given. */
  option(name: string): string | undefined;
  required(name: string): string;
  flag(name: string): boolean;
  terminal: Terminal;
}

export interface Command {
  /** Such as `FOLDER FILE…`, where the last may stand for several. */
  operands: string;
  about: string;
  /** Each option's help text, by its spelling, such as `--out FILE` or `--all`. */
  options: Record<string, string>;
  notes?: string;
  /** Loaded on demand, so that a command loads only its own code. */
  load(): Promise<{ run(given: Given): Promise<Outcome> }>;
}

const COMMON = { '--json': 'Print the result, or the error, as JSON.', '--help': 'Print this help.' };

/** These take names, and a site or a column may be named by its address. */
const MAY_BE_WEB_ADDRESSES = ['collection', 'fetcher', 'source', 'price', 'key', 'records-path'];

export function columns(rows: Record<string, string>): string {
  const width = Math.max(...Object.keys(rows).map(({ length }) => length));
  return Object.entries(rows)
    .map(([left, right]) => `  ${left.padEnd(width)}  ${right}`)
    .join('\n');
}

export function helpFor(name: string, { operands, about, options, notes }: Command): string {
  const usage = ['Usage: larder', name, operands, '[options]'].filter(Boolean).join(' ');
  return [usage, about, columns({ ...options, ...COMMON }), notes].filter(Boolean).join('\n\n');
}

export function parse(command: Command, args: string[], terminal: Terminal): Given {
  const spellings = Object.keys({ ...command.options, ...COMMON }).map((spelling) =>
    spelling.slice(2).split(' '),
  );
  const options = Object.fromEntries(
    spellings.map(([name, value]) => [name, { type: value ? 'string' : 'boolean' }] as const),
  );
  const { values, positionals } = attempted(() => parseArgs({ args, options, allowPositionals: true }));
  const wanted = command.operands.split(' ').filter(Boolean);
  if (positionals.length < wanted.length)
    throw new UsageError(`It needs ${wanted.slice(positionals.length).join(' ')}.`);
  const surplus = command.operands.endsWith('…') ? undefined : positionals[wanted.length];
  if (surplus !== undefined)
    throw new UsageError(
      // After an address, it may be the rest of a password that has a space in it.
      args.some((arg) => arg !== surplus && mayHoldSecret(arg))
        ? 'It did not expect so many operands. Put an address that has a space in quotes.'
        : `It did not expect "${shown(surplus)}".`,
    );

  const option = (name: string) => Reflect.get(values, name)?.toString();
  // Refused, since a misplaced address would also be written to disk, as the name of a folder or in the journal.
  for (const operand of positionals)
    if (mayHoldSecret(operand) && !existsSync(operand))
      throw new UsageError(`It takes ${command.operands}, and not an address ("${shown(operand)}").`);
  for (const [name = '', takes] of spellings) {
    const value = option(name) ?? '';
    if (takes !== 'URL' && (MAY_BE_WEB_ADDRESSES.includes(name) ? isLogin(value) : mayHoldSecret(value)))
      throw new UsageError(`--${name} takes ${takes}, and not an address ("${shown(value)}").`);
  }
  return {
    operands: positionals,
    option,
    flag: (name) => option(name) === 'true',
    required(name) {
      const value = option(name);
      if (!value) throw new UsageError(`It needs --${name}.`);
      return value;
    },
    terminal,
  };
}

export function attempted<Result>(work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    // What follows an unknown option's name may be an address that has run into it.
    throw new UsageError(messageOf(error).replace(/^(Unknown option '[\w-]*).*/s, "$1'."));
  }
}
