/** The workers' interfaces. Only their types reach the page, and only through this file. */

export type { AnalyticsWorker } from '../../workers/analytics.ts';
export type { Store } from '../../workers/store.ts';
export type { Analytics } from '../analytics/analytics.ts';
export type { FetchCalls } from '../fetch/calls.ts';
export type { ConnectionCalls } from '../fetch/command/connection.ts';
export type { PairingCalls } from '../fetch/pairing/calls.ts';
export type { MatchingCalls } from '../store/api/matching.ts';
export type { StorageCalls } from '../store/api/storage-calls.ts';
