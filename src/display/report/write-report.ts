/** Makes the report's file, for the app and for the command. */
import type { Sheet } from '../../core/sql/results.ts';
import type { OverviewInput } from '../cards/overview.ts';
import type { Ask } from '../rows.ts';
import { htmlOf } from './html.ts';
import { type ReportFormat, reportOf, withListLengths } from './report.ts';
import { sheetsOf } from './workbook.ts';

interface Tools {
  ask: Ask;
  workbookOf(sheets: Sheet[]): Promise<Blob>;
  /** For Plot to draw in. */
  document: Document;
}

export async function writeReport(
  input: OverviewInput,
  format: ReportFormat,
  { ask, workbookOf, document }: Tools,
) {
  const report = await reportOf(input, ask);
  const content =
    format === 'xlsx'
      ? await workbookOf(sheetsOf(report))
      : new Blob([htmlOf(await withListLengths(report, ask), document)], { type: 'text/html' });
  const failures = report.sections.flatMap(({ title, failure }) =>
    failure ? `The pinned chart "${title}" is missing from the report. ${failure}` : [],
  );
  return { name: `${report.fileName}.${format}`, content, failures };
}
