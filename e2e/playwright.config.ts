import { defineConfig } from '@playwright/test';

const WAITING = ['backup.spec.ts', 'watching.spec.ts'];

export default defineConfig({
  outputDir: '../.playwright',
  timeout: 180_000,
  expect: { timeout: 60_000 },
  forbidOnly: Boolean(process.env.CI),
  fullyParallel: true,
  workers: 3,
  // A worker for each core, and one more for the specs that mostly wait for a poll.
  projects: [
    { name: 'waiting', testMatch: WAITING, workers: 1 },
    { name: 'busy', testIgnore: WAITING, workers: 2 },
  ],
  reporter: 'list',
});
