import { readlinkSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from '@playwright/test';
import { findChromium } from './find-browser.js';

const DISABLED_FEATURES = [
  // Chromium prepares parts of its own window that no test sees, which is a third of a short test's work.
  ...['WebUIOmniboxPopup', 'WebUIOmniboxAimPopup', 'WebUIOmniboxFullPopup', 'PreloadTopChromeWebUI'],
  ...['InitialWebUI', 'WebUIReloadButton', 'SpareRendererForSitePerProcess'],
  // This list replaces Playwright's, of which these keep the browser off the network and its input steady.
  ...['OptimizationHints', 'NetworkTimeServiceQuerying', 'AimEnabled', 'MediaRouter', 'LensOverlay'],
  ...['HttpsUpgrades', 'HttpsFirstBalancedModeAutoEnable', 'PaintHolding', 'DestroyProfileOnBrowserClose'],
  ...['AvoidUnnecessaryBeforeUnloadCheckSync', 'AvoidCorsURLLoaderRestartOnRedirect'],
];

export const launchOptions = () => ({
  executablePath: findChromium(),
  args: [`--disable-features=${DISABLED_FEATURES}`],
});

export const CONTEXT_OPTIONS = {
  viewport: { width: 1360, height: 860 },
  locale: 'en-US',
  // Far from UTC, so that a slip into local time shows.
  timezoneId: 'Pacific/Auckland',
};

/** A browser whose storage is on disk, as a user's is. A throwaway context keeps OPFS in memory. */
export const launchProfile = (profile, options = {}) =>
  chromium.launchPersistentContext(profile, { ...launchOptions(), ...CONTEXT_OPTIONS, ...options });

/** Ends every process of the browser at once, with no chance to tidy up. */
export async function killBrowser(context, profile) {
  const closed = context.waitForEvent('close');
  // Chromium's lock on a profile is a link to "<host>-<process id>", and Playwright makes it lead a process group.
  process.kill(-Number(readlinkSync(join(profile, 'SingletonLock')).split('-').at(-1)), 'SIGKILL');
  await closed;
}
