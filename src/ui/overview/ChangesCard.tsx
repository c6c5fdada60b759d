import { useMutation } from '@tanstack/react-query';
import { Download, LoaderCircle } from 'lucide-react';
import { analyse } from '../../client/analytics.ts';
import { DAY, isoDay } from '../../core/days.ts';
import type { SourceHealth } from '../../core/views.ts';
import { attempt } from '../shared/ask.tsx';
import { DayInput, dayIn } from '../shared/DayInput.tsx';
import { useCollection } from '../shared/data.ts';
import { download } from '../shared/download.ts';
import { countOf, formatDay } from '../shared/format.ts';
import { useUrlState } from '../shared/url-state.ts';
import { Card } from './Card.tsx';
import { changeQueries, type Span, spansOf } from './change-queries.ts';
import { Counts } from './Figures.tsx';
import type { Slice } from './queries.ts';

export function ChangesCard({ slice, health }: { slice: Slice; health: SourceHealth[] }) {
  const { id, name } = useCollection();
  const [url, update] = useUrlState<'earlier' | 'later'>();
  const [first, second = slice.to] = [dayIn(url.earlier), dayIn(url.later)];
  const spans =
    first === undefined
      ? spansOf(health, first, second)
      : spansOf(health, Math.min(first, second), Math.max(first, second));
  const queries = spans.length > 0 ? changeQueries(slice, spans) : undefined;
  const last = (end: 'earlier' | 'later') =>
    spans.length > 0 ? Math.max(...spans.map((span) => span[end])) : undefined;

  const { mutate, isPending } = useMutation({
    mutationFn: (sheets: Record<string, string>) =>
      attempt('The workbook was not made', async () => {
        const workbook = await analyse((engine) => engine.exportWorkbook(id, sheets));
        download(workbook, `${name} changes to ${isoDay(last('later') ?? second)}.xlsx`);
      }),
  });
  const controls = (
    <>
      <DayInput
        label="Compare from"
        day={first ?? last('earlier')}
        onChange={(earlier) => update({ earlier })}
      />
      <span className="muted">to</span>
      <DayInput
        label="Compare to"
        day={dayIn(url.later) ?? last('later')}
        onChange={(later) => update({ later })}
      />
      <button
        type="button"
        className="button"
        disabled={!queries || isPending}
        onClick={() => queries && mutate(queries)}
      >
        {isPending ? <LoaderCircle className="spin" /> : <Download />} Workbook
      </button>
    </>
  );
  return (
    <Card layout="wide" title="What changed" controls={controls}>
      {queries && (
        <dl className="figures">
          <Counts queries={queries} />
        </dl>
      )}
      <p className="muted">{queries ? describe(spans) : 'There are no two healthy days to compare.'}</p>
    </Card>
  );
}

function describe(spans: Span[]): string {
  const sources = new Map<string, string[]>();
  for (const { source, earlier, later } of spans) {
    const days = `${formatDay(earlier * DAY)} with ${formatDay(later * DAY)}`;
    sources.set(days, [...(sources.get(days) ?? []), source]);
  }
  const named = [...sources]
    .slice(0, 3)
    .map(([days, names]) =>
      sources.size > 1
        ? `${days} (${names.length > 2 ? countOf(names.length, 'source') : names.join(', ')})`
        : days,
    );
  return `Compares the healthy days ${named.join('; ')}${sources.size > 3 ? ', and others for the rest' : ''}.`;
}
