import type { Alert } from '../../core/alerts/alert.ts';
import type { Tables } from '../tables/tables.ts';

/** What the stored alerts were worked out from. */
export interface Basis {
  revision: string;
  /** The rules, and the terms of the outlook. */
  terms: string;
  unhealthy: string;
}

export function basisOf({ database }: Tables): Basis | undefined {
  const [row] = database.all<{ basis: string }>('SELECT basis FROM alert_basis');
  return row && JSON.parse(row.basis);
}

export function countsByBatch({ database }: Tables): Map<string, number> {
  const rows = database.all<{ batch: string; count: number }>(
    'SELECT batch, count(*) AS count FROM alerts GROUP BY 1',
  );
  return new Map(rows.map(({ batch, count }) => [batch, count]));
}

/** The newest first. */
export function alertsIn({ database }: Tables, batches: Iterable<string>, start = 0, count = -1) {
  return database
    .all<{ batch: string; alert: string }>(
      `SELECT batch, alert FROM alerts WHERE batch IN (SELECT value FROM json_each(?))
       ORDER BY time DESC, item, rule LIMIT ? OFFSET ?`,
      JSON.stringify([...batches]),
      count,
      start,
    )
    .map(({ batch, alert }) => ({ batch, alert: JSON.parse(alert) as Alert }));
}
