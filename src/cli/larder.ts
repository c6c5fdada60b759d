#!/usr/bin/env node
import { main } from './main.ts';
import { Terminal } from './terminal.ts';

// A reader such as `head` may stop early, and that is no failure.
process.stdout.on('error', () => process.exit());
process.exitCode = await main(process.argv.slice(2), new Terminal());
