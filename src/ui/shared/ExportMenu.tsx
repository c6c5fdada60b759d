import { Download, LoaderCircle } from 'lucide-react';
import { useState } from 'react';
import type { ExportFormat } from '../../core/sql/results.ts';
import { attempt } from './ask.tsx';
import { download } from './download.ts';
import { Menu } from './Menu.tsx';

const FORMATS: [ExportFormat, string][] = [
  ['parquet', 'Parquet'],
  ['csv', 'CSV'],
  ['xlsx', 'Excel (XLSX)'],
  ['jsonl', 'JSONL'],
];

interface Props {
  /** The downloaded file's name, less its extension. */
  name: string;
  build(format: ExportFormat, signal: AbortSignal): Promise<Blob>;
}

export function ExportMenu({ name, build }: Props) {
  const [running, setRunning] = useState<AbortController>();

  async function exportAs(format: ExportFormat) {
    const controller = new AbortController();
    setRunning(controller);
    download(
      await build(format, controller.signal).finally(() => setRunning(undefined)),
      `${name}.${format}`,
    );
  }

  if (running) {
    return (
      <button type="button" className="button" onClick={() => running.abort()}>
        <LoaderCircle className="spin" /> Cancel export
      </button>
    );
  }
  return (
    <Menu
      label={
        <>
          <Download /> Export
        </>
      }
      actions={FORMATS.map(([format, label]) => ({
        label,
        run: () => attempt('The export failed', () => exportAs(format)),
      }))}
    />
  );
}
