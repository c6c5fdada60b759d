#!/usr/bin/env node
import { main } from './main.ts';
import { CHECK_ARGUMENT } from './pairing/check-messages.ts';
import { Terminal } from './terminal.ts';

// A reader such as `head` may stop early, and that is no failure.
process.stdout.on('error', () => process.exit());
if (process.send && process.argv[2] === CHECK_ARGUMENT)
  (await import('./pairing/check-child.ts')).awaitOrders();
else process.exitCode = await main(process.argv.slice(2), new Terminal());
