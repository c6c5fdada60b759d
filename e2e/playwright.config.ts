import { defineConfig } from '@playwright/test';

export default defineConfig({
  outputDir: '../.playwright',
  timeout: 180_000,
  expect: { timeout: 60_000 },
  forbidOnly: Boolean(process.env.CI),
  fullyParallel: true,
  workers: 2,
  reporter: 'list',
});
