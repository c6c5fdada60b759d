import type { Status } from '../../core/health/calendar.ts';

const REASONS = {
  delisted: 'It was absent from two healthy scrapes in a row',
  'out of view': 'The scraper stops at a fixed number of rows, and it was last seen near the end',
};

export function StatusBadge({ status }: { status: Status }) {
  if (status === 'live') return null;
  return (
    <span className="badge" title={REASONS[status]}>
      {status}
    </span>
  );
}
