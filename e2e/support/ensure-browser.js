import { execSync } from 'node:child_process';
import { findChromium } from './find-browser.js';

if (!findChromium()) execSync('npx playwright install chromium', { stdio: 'inherit' });
