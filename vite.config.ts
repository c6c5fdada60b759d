import { readFileSync } from 'node:fs';
import react from '@vitejs/plugin-react';
import type { Plugin } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';
import { defineConfig } from 'vitest/config';
import { CONTENT_SECURITY_POLICY } from './src/core/content-security-policy.ts';

const contentSecurityPolicy: Plugin = {
  name: 'content-security-policy',
  // The development server injects inline scripts and styles.
  apply: 'build',
  transformIndexHtml: () => [
    { tag: 'meta', attrs: { 'http-equiv': 'Content-Security-Policy', content: CONTENT_SECURITY_POLICY } },
  ],
};

/** In Node, SQLite looks for its WebAssembly beside its own code. */
const sqliteBeside: Plugin = {
  name: 'sqlite-beside',
  generateBundle() {
    const source = readFileSync('node_modules/@sqlite.org/sqlite-wasm/dist/sqlite3.wasm');
    this.emitFile({ type: 'asset', fileName: 'sqlite3.wasm', source });
  },
};

const SQLITE_PART = /^\t\tsqlite3ApiBootstrap\.initializers\.push\(.*?^\t\t\}\);/gms;
const UNUSED_SQLITE_PARTS = [
  'sqlite3.initWorker1API =',
  'sqlite3.vtab =',
  'sqlite3.kvvfs =',
  'sqlite3.opfs =',
  'installOpfsVfs()',
  'installOpfsWlVfs()',
];

/** SQLite's optional parts are a tenth of the code that start-up loads, and no bundler can tell that they are unused. */
const sqliteTrimmed: Plugin = {
  name: 'sqlite-trimmed',
  transform(code, id) {
    if (!id.includes('sqlite3-bundler-friendly')) return undefined;
    const unused = code
      .match(SQLITE_PART)
      ?.filter((part) => UNUSED_SQLITE_PARTS.some((sign) => part.includes(sign)));
    if (unused?.length !== UNUSED_SQLITE_PARTS.length)
      throw new Error('The optional parts of SQLite have changed.');
    return unused.reduce((rest, part) => rest.replace(part, ''), code);
  },
};

/** A worker loads most of its code when a job first needs it, and one dropped request should not fail that job. */
const retryImports: Plugin = {
  name: 'retry-imports',
  renderChunk: (code) => code.replace(/\bimport\("\.\/[^"]+"\)/g, '$&.catch(() => $&)'),
};

/** What the page or a worker shares with its later code would be thirty small files, which compress far worse than one. */
const startInOneChunk = { codeSplitting: { groups: [{ name: 'start', tags: ['$initial' as const] }] } };

const installableAndOffline = () =>
  VitePWA({
    injectRegister: false,
    manifest: {
      name: 'Larder',
      short_name: 'Larder',
      description: 'Keeps what you scraped: clean items, their history, charts, SQL and Parquet.',
      theme_color: '#1d6b4f',
      background_color: '#faf9f6',
      icons: [192, 512].map((size) => ({
        src: `icon-${size}.png`,
        sizes: `${size}x${size}`,
        type: 'image/png',
      })),
    },
    workbox: {
      globPatterns: ['**/*.{html,js,css,svg,wasm}'],
      maximumFileSizeToCacheInBytes: 64 << 20,
      // Screens are told apart by the fragment, so other paths belong to whatever else the host serves.
      navigateFallback: null,
      ignoreURLParametersMatching: [/./],
      clientsClaim: true,
    },
  });

/** Loading and warming up the code anew for each file would double the time, so only these, which mock a module or share a hook, do. */
const ISOLATED = [
  'src/client/**/*.test.ts',
  'src/cli/postgres/*.test.ts',
  'src/cli/commands/{export,report}.test.ts',
];

const unitTests = (isolate: boolean) => ({
  test: {
    name: isolate ? 'apart' : 'together',
    ...(isolate ? { include: ISOLATED } : { include: ['src/**/*.test.ts'], exclude: ISOLATED }),
    isolate,
    restoreMocks: true,
    unstubEnvs: true,
    testTimeout: 180_000,
  },
});

export default defineConfig(({ isSsrBuild }) =>
  isSsrBuild
    ? {
        publicDir: false,
        plugins: [sqliteBeside],
        ssr: { noExternal: true },
        build: {
          outDir: '.cli',
          rolldownOptions: { output: { chunkFileNames: '[name]-[hash].js' }, checks: { eval: false } },
        },
      }
    : {
        base: './',
        plugins: [react(), contentSecurityPolicy, installableAndOffline()],
        // DuckDB's loader has calls to eval that it never reaches, and that the policy would block.
        worker: {
          format: 'es',
          plugins: () => [sqliteTrimmed, retryImports],
          rolldownOptions: { output: startInOneChunk, checks: { eval: false } },
        },
        optimizeDeps: { exclude: ['@sqlite.org/sqlite-wasm'] },
        build: {
          assetsInlineLimit: 0,
          modulePreload: { polyfill: false },
          reportCompressedSize: false,
          rolldownOptions: { output: startInOneChunk },
        },
        test: {
          // Left to itself, Vitest keeps a core idle, which on two cores doubles the time.
          maxWorkers: '100%',
          projects: [unitTests(true), unitTests(false)],
        },
      },
);
