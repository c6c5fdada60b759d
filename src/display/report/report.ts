/** The overview with every card worked out, ready to be written as a file. */
import { DAY, isoDay } from '../../core/days.ts';
import { messageOf } from '../../core/errors.ts';
import { countsOf } from '../../core/overview/queries.ts';
import { type Block, type Content, type List, type Notice, note, notice } from '../cards/card.ts';
import { datesOf, type OverviewInput, overviewOf } from '../cards/overview.ts';
import { formatDay, formatNumber } from '../format.ts';
import type { Ask } from '../rows.ts';
import { displayable } from '../text.ts';

const LIST_ROWS = 10;

export const REPORT_FORMATS = ['html', 'xlsx'] as const;
export type ReportFormat = (typeof REPORT_FORMATS)[number];

export interface Report {
  title: string;
  /** Less its extension. */
  fileName: string;
  /** What it covers, and when it was made. */
  scope: string[];
  notices: Notice[];
  sections: Section[];
}

export interface Section extends Content {
  title: string;
  caption: string | undefined;
  /** Why a pinned query gave nothing. */
  failure?: string;
}

/** A pinned query is the user's own and may be broken, which the report then says. Any other failure ends it. */
export async function reportOf(input: OverviewInput, ask: Ask): Promise<Report> {
  const overview = overviewOf(input, LIST_ROWS);
  const { collection, slice, viewNote, withSales, today } = overview;
  const isNarrowed = [slice.source, slice.category, slice.view, input.settings.from, input.settings.to].some(
    (one) => one !== undefined,
  );
  const sections: Section[] = [];
  for (const { title, caption, pinned, footnote, notices = [], load } of overview.shown) {
    try {
      const content = await load(ask);
      const blocks = [...content.blocks, ...(footnote ? [footnote] : []), ...notices];
      sections.push({
        title,
        caption: pinned && isNarrowed ? 'Its own query, whatever the filters above' : caption,
        ...content,
        blocks,
      });
    } catch (error) {
      if (!pinned || (error instanceof Error && error.name === 'AbortError')) throw error;
      const failure = messageOf(error);
      sections.push({
        title,
        caption,
        failure,
        blocks: [notice('This chart is missing, because its query failed.')],
      });
    }
  }
  const name = displayable(collection.name)
    .replace(/[\\/:*?"<>|]|^\./g, '_')
    .slice(0, 60);
  return {
    title: collection.name,
    fileName: `${name} report ${isoDay(slice.to)}`,
    scope: [
      `${datesOf(overview)}.`,
      slice.source !== undefined && `Source: ${slice.source}.`,
      slice.category !== undefined && `Category: ${slice.category}.`,
      viewNote,
      !withSales && 'Sales are left out of drops and rises.',
      `Made by Larder on ${formatDay(today * DAY)}.`,
    ].flatMap((line) => line || []),
    notices: overview.notices,
    sections,
  };
}

/** Follows each list that is cut short with a note of its full length. */
export async function withListLengths(report: Report, ask: Ask): Promise<Report> {
  async function lengthOf({ sql, rows }: List): Promise<Block> {
    const total = Number((await ask(countsOf({ total: sql }))).rows[0]?.[0]);
    return note(
      `The first ${formatNumber(rows.length)} of ${formatNumber(total)}. The report's workbook has them all.`,
    );
  }
  const sections: Section[] = [];
  for (const section of report.sections) {
    const blocks: Block[] = [];
    for (const block of section.blocks)
      blocks.push(block, ...(block.kind === 'list' && block.hasMore ? [await lengthOf(block)] : []));
    sections.push({ ...section, blocks });
  }
  return { ...report, sections };
}
