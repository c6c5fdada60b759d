import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** Every part of the built command lies in one folder, beside the app's. */
export const BUILT_APP = join(fileURLToPath(import.meta.url), '../../dist');

/** The app's copy of a WebAssembly module, which is too large to ship twice. */
export function wasmOf(name: string): string {
  const assets = join(BUILT_APP, 'assets');
  return join(
    assets,
    readdirSync(assets).find((file) => file.startsWith(name) && file.endsWith('.wasm')) ?? `${name}.wasm`,
  );
}
