/**
 * Loaded with `node --import`, it moves a command's clock on by $LARDER_TEST_DAYS. For a command that keeps running,
 * $LARDER_TEST_CLOCK names a file that has the number.
 */
import { readFileSync } from 'node:fs';

const file = process.env.LARDER_TEST_CLOCK;
let days = Number(process.env.LARDER_TEST_DAYS ?? 0);
function read() {
  days = Number(readFileSync(file, 'utf8')) || days;
}
if (file) {
  read();
  setInterval(read, 50).unref();
}
const { now } = Date;
Date.now = () => now() + days * 86_400_000;
