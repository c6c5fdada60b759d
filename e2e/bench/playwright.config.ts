import { defineConfig } from '@playwright/test';

export default defineConfig({
  testMatch: '*.bench.ts',
  outputDir: '../../.playwright',
  timeout: 0,
  expect: { timeout: 600_000 },
  workers: 1,
  reporter: 'dot',
});
