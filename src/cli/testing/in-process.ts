import { onTestFinished } from 'vitest';
import { main } from '../main.ts';
import { Terminal } from '../terminal.ts';
import { scratch } from './folder.ts';

class Transcript extends Terminal {
  out = '';
  errors = '';
  override print = (text) => {
    this.out += text;
  };
  override warn = (text) => {
    this.errors += text;
  };
}

export async function larder(...args) {
  const terminal = new Transcript();
  const status = await main(args, terminal);
  const { out, errors } = terminal;
  return { status, out, errors, data: args.includes('--json') ? JSON.parse(out) : undefined };
}

export async function testFolder() {
  const made = await scratch();
  onTestFinished(made.remove);
  return made;
}
