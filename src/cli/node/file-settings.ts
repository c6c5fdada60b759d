import PQueue from 'p-queue';
import { jsonIn } from '../../core/journal/format.ts';
import type { Files } from '../../store/platform/files.ts';
import type { Settings } from '../../store/platform/settings.ts';

const PATH = 'settings.json';

/** The command keeps no key and no folder handle among them, so they are plain JSON. */
export async function fileSettings(files: Files): Promise<Settings> {
  const values = jsonIn((await (await files.read(PATH))?.text()) ?? '');
  const writes = new PQueue({ concurrency: 1 });
  return {
    get: async (name) => structuredClone(values[name]) as never,
    update: (name, change) =>
      writes.add(() => {
        values[name] = change(values[name] as never);
        return files.write(PATH, new Blob([JSON.stringify(values)]));
      }),
  };
}
