/** Alerts are worked out after each write, so their table records what it is up to date with. */
import type { Alert } from '../../core/alerts/alert.ts';
import type { Database } from '../platform/databases.ts';

export const CREATE_ALERTS = `
  CREATE TABLE alerts (item INTEGER, time INTEGER NOT NULL, rule TEXT NOT NULL, batch TEXT NOT NULL, alert TEXT NOT NULL);
  CREATE INDEX alerts_by_item ON alerts (item);
  CREATE INDEX alerts_by_batch ON alerts (batch, time, rule, item);
  CREATE TABLE alert_inputs (inputs TEXT NOT NULL);`;

type Tables = { database: Database };

/** What the stored alerts were worked out from. */
export interface AlertInputs {
  revision: string;
  /** The rules, retired sources and rates. */
  settings: string;
  unhealthyDays: string;
}

export interface BatchAlert {
  alert: Alert;
  /** The id of the batch that raised the alert, or of the rule if its condition already held when it was made. */
  batch: string;
}

export function alertInputsOf({ database }: Tables): AlertInputs | undefined {
  const inputs = database.value('SELECT inputs FROM alert_inputs');
  return inputs === null ? undefined : JSON.parse(String(inputs));
}

export function saveAlertInputs({ database }: Tables, inputs: AlertInputs): void {
  database.run('REPLACE INTO alert_inputs (rowid, inputs) VALUES (1, ?)', JSON.stringify(inputs));
}

export function addAlerts({ database }: Tables, item: number | null, alerts: readonly BatchAlert[]): void {
  for (const { alert, batch } of alerts)
    database.run(
      'INSERT INTO alerts VALUES (?, ?, ?, ?, ?)',
      item,
      alert.time,
      alert.ruleId,
      batch,
      JSON.stringify(alert),
    );
}

/** Removes all alerts, or those of some items and some rules. */
export function removeAlerts({ database }: Tables, some?: { items: number[]; rules: string[] }): void {
  if (!some) database.run('DELETE FROM alerts');
  for (const item of some?.items ?? []) database.run('DELETE FROM alerts WHERE item = ?', item);
  for (const rule of some?.rules ?? []) database.run('DELETE FROM alerts WHERE rule = ?', rule);
}

export function countsByBatch({ database }: Tables): Map<string, number> {
  const rows = database.all<{ batch: string; count: number }>(
    'SELECT batch, count(*) AS count FROM alerts GROUP BY 1',
  );
  return new Map(rows.map(({ batch, count }) => [batch, count]));
}

/** The newest first. */
export function alertsIn(
  { database }: Tables,
  batches: Iterable<string>,
  start = 0,
  count = -1,
): BatchAlert[] {
  return database
    .all<{ batch: string; alert: string }>(
      `SELECT batch, alert FROM alerts WHERE batch IN (SELECT value FROM json_each(?))
       ORDER BY time DESC, item, rule LIMIT ? OFFSET ?`,
      JSON.stringify([...batches]),
      count,
      start,
    )
    .map(({ batch, alert }) => ({ batch, alert: JSON.parse(alert) }));
}
