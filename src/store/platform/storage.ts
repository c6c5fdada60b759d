import type { Databases } from './databases.ts';
import type { Files } from './files.ts';
import type { Settings } from './settings.ts';

/** Where a store keeps everything. A browser and Node each have their own. */
export interface Storage {
  files: Files;
  /** Called only once the stored data is known to be of a format that this version may touch. */
  openDatabases(): Promise<Databases>;
  settings: Settings;
}
