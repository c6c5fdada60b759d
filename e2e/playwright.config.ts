import { defineConfig } from '@playwright/test';

export default defineConfig({
  outputDir: '../.playwright',
  timeout: 180_000,
  expect: { timeout: 60_000 },
  forbidOnly: Boolean(process.env.CI),
  fullyParallel: true,
  // One more than the cores, since some tests mostly wait for a folder to be polled.
  workers: 3,
  reporter: 'list',
});
