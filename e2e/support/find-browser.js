import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** The first of these programs that is on PATH. */
export function findProgram(names) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

export const findChromium = () =>
  findProgram(['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable']);

export const findFirefox = () => findProgram(['firefox-esr', 'firefox']);
