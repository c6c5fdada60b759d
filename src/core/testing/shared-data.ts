import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const shared = new URL('../../../../shared/', import.meta.url);

export const sharedData = (path: string) => fileURLToPath(new URL(`data/${path}`, shared));

export const sharedCases = (path: string) => fileURLToPath(new URL(`cases/${path}`, shared));

/** Tests on the real data sets skip without them, except in CI beside a `shared` folder, where they fail. */
export const lacksSharedData = !existsSync(sharedData('')) && !(process.env.CI && existsSync(shared));

if (lacksSharedData) console.warn('Skipping the tests on real data: ../shared/data is absent.');
