#!/usr/bin/env node
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { version } from '../../package.json';
import { LarderError, messageOf } from '../core/errors.ts';
import { DEFAULT_PORT, serve } from './serve.ts';

const HELP = `Usage: larder [--port NUMBER]

Serves Larder to this machine at http://localhost:${DEFAULT_PORT}/.

  --port NUMBER  Use another port. Browsers keep data per port, so it starts as an empty larder.
  --version      Print the version.
  --help         Print this help.`;

async function main(): Promise<void> {
  const { values } = parseArgs({
    options: {
      port: { type: 'string' },
      version: { type: 'boolean' },
      help: { type: 'boolean', short: 'h' },
    },
  });
  if (values.help) return console.log(HELP);
  if (values.version) return console.log(version);
  const port = Number(values.port ?? DEFAULT_PORT);
  if (!Number.isInteger(port) || port < 1 || port > 65535)
    throw new LarderError('--port takes a number from 1 to 65535.');
  const address = await serve(fileURLToPath(new URL('../dist', import.meta.url)), port);
  console.log(`Larder is at ${address}\nYour data stays in the browser. Press Ctrl+C to stop.`);
}

main().catch((error) => {
  console.error(`larder: ${messageOf(error)}`);
  process.exitCode = 1;
});
