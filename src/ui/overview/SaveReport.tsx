import { Download, LoaderCircle, Sheet } from 'lucide-react';
import { useState } from 'react';
import { analyse } from '../../client/analytics.ts';
import { store } from '../../client/store.ts';
import { dayOf } from '../../core/days.ts';
import { LarderError } from '../../core/errors.ts';
import type { OverviewInput } from '../../display/cards/overview.ts';
import type { ReportFormat } from '../../display/report/report.ts';
import { attempt, tell } from '../shared/ask.tsx';
import { download } from '../shared/download.ts';
import { answerTo, keyOfDay } from './use-answer.ts';

export function SaveReport({ input }: { input: OverviewInput }) {
  const [running, setRunning] = useState<AbortController>();
  const save = (format: ReportFormat) =>
    attempt('The report was not saved', async () => {
      const controller = new AbortController();
      setRunning(controller);
      await saveReport(input, format, controller.signal).finally(() => setRunning(undefined));
    });
  if (running) {
    return (
      <button key="cancel" type="button" className="button" onClick={() => running.abort()}>
        <LoaderCircle className="spin" /> Cancel saving
      </button>
    );
  }
  return (
    <>
      <button
        type="button"
        className="button"
        title="Save the full lists for Excel"
        onClick={() => save('xlsx')}
      >
        <Sheet /> Workbook
      </button>
      <button
        type="button"
        className="button primary"
        title="Save as one HTML file, to send or print"
        onClick={() => save('html')}
      >
        <Download /> Save report
      </button>
    </>
  );
}

async function saveReport(input: OverviewInput, format: ReportFormat, signal: AbortSignal) {
  const { id, cacheKey, queries } = input.collection;
  // The screen may still show the health of older data.
  const [health, today] = [await store.viewHealth(id), dayOf(Date.now())];
  const { writeReport } = await import('../../display/report/write-report.ts');
  const keyOf = (sql: string) => (queries.some((query) => query.sql === sql) ? keyOfDay(cacheKey) : cacheKey);
  const { name, content, failures } = await writeReport({ ...input, health, today }, format, {
    ask: (sql) => answerTo(id, sql, keyOf(sql), 1, signal),
    workbookOf: (sheets) => analyse((engine) => engine.exportWorkbook(id, sheets), signal),
    document,
  });
  signal.throwIfAborted();
  // Its first cards would otherwise disagree with its last.
  if ((await store.viewCollection(id))?.cacheKey !== cacheKey)
    throw new LarderError('The data changed while the report was being made. Save it again.');
  download(content, name);
  if (failures.length > 0) void tell('The report lacks a chart', <p role="alert">{failures.join(' ')}</p>);
}
