import { join, resolve } from 'node:path';
import envPaths from 'env-paths';
import { DEFAULT_PORT } from '../../core/command-protocol.ts';

/** Where the command keeps its own files: the system's usual places, or both under `$LARDER_HOME`. */
export function homeFolders(): { settings: string; data: string } {
  const home = process.env.LARDER_HOME;
  if (home) return { settings: join(resolve(home), 'settings'), data: join(resolve(home), 'data') };
  const { config, data } = envPaths('larder', { suffix: '' });
  return { settings: config, data };
}

/** A browser has another larder at each port, so each port has a pairing and a folder of its own. */
export function pairingFolders(port: number): { settings: string; data: string } {
  const { settings, data } = homeFolders();
  const own = port === DEFAULT_PORT ? '' : `port-${port}`;
  return { settings: join(settings, own), data: join(data, own) };
}
