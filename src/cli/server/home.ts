import { join, resolve } from 'node:path';
import envPaths from 'env-paths';

/** Where the command keeps its own files: the system's usual places, or both under `$LARDER_HOME`. */
export function homeFolders(): { settings: string; data: string } {
  const home = process.env.LARDER_HOME;
  if (home) return { settings: join(resolve(home), 'settings'), data: join(resolve(home), 'data') };
  const { config, data } = envPaths('larder', { suffix: '' });
  return { settings: config, data };
}
