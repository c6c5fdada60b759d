import { chromium } from '@playwright/test';
import { findChromium } from './find-browser.js';

/** A browser whose storage is on disk, as a user's is. A throwaway context keeps OPFS in memory. */
export function launchProfile(profile, options = {}) {
  return chromium.launchPersistentContext(profile, {
    executablePath: findChromium(),
    viewport: { width: 1360, height: 860 },
    locale: 'en-US',
    // Far from UTC, so that a slip into local time shows.
    timezoneId: 'Pacific/Auckland',
    ...options,
  });
}
