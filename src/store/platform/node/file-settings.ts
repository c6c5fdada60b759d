import pLimit from 'p-limit';
import { jsonIn } from '../../../core/journal/format.ts';
import type { Files } from '../files.ts';
import type { Settings } from '../settings.ts';

const PATH = 'settings.json';

/** The command's settings hold no API key and no folder handle, so they are stored as plain JSON. */
export async function fileSettings(files: Files): Promise<Settings & { close(): Promise<void> }> {
  const values = jsonIn((await (await files.read(PATH))?.text()) ?? '');
  const writes = pLimit(1);
  let isOpen = true;
  return {
    get: async (name) => structuredClone(values[name]) as never,
    update: (name, change) =>
      writes(async () => {
        values[name] = change(values[name] as never);
        if (isOpen) await files.write(PATH, new Blob([JSON.stringify(values)]));
      }),
    /**
     * Stops further writes: a late write from one of the store's timers would overwrite the next command's settings.
     */
    async close() {
      await writes(() => {});
      isOpen = false;
    },
  };
}
