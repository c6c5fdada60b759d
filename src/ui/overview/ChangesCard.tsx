import { useMutation } from '@tanstack/react-query';
import { Download, LoaderCircle } from 'lucide-react';
import { analyse } from '../../client/analytics.ts';
import { DAY, isoDay } from '../../core/days.ts';
import { changeQueries } from '../../core/overview/change-queries.ts';
import type { Slice } from '../../core/overview/slice.ts';
import { attempt } from '../shared/ask.tsx';
import { useCollection } from '../shared/data.ts';
import { download } from '../shared/download.ts';
import { formatDay } from '../shared/format.ts';
import { Card } from './Card.tsx';
import { Counts } from './Figures.tsx';

export function ChangesCard({ slice, withSales }: { slice: Slice; withSales: boolean }) {
  const { id, name } = useCollection();
  const queries = changeQueries(slice, withSales);
  const { mutate, isPending } = useMutation({
    mutationFn: () =>
      attempt('The workbook was not made', async () => {
        const workbook = await analyse((engine) => engine.exportWorkbook(id, queries));
        download(workbook, `${name} changes to ${isoDay(slice.to)}.xlsx`);
      }),
  });
  const [from, to] = [formatDay(slice.from * DAY), formatDay(slice.to * DAY)];
  const controls = (
    <>
      <span className="muted">{from === to ? `On ${to}` : `From ${from} to ${to}`}</span>
      <button type="button" className="button" disabled={isPending} onClick={() => mutate()}>
        {isPending ? <LoaderCircle className="spin" /> : <Download />} Workbook
      </button>
    </>
  );
  return (
    <Card layout="wide" title="What changed" controls={controls}>
      <dl className="figures">
        <Counts queries={queries} />
      </dl>
    </Card>
  );
}
