import type { Status } from '../../core/health/calendar.ts';

const REASONS = {
  delisted: 'It was absent from two healthy scrapes in a row',
  'out of view': "It was pushed past the scraper's last row, or its source is no longer scraped",
};

export function StatusBadge({ status }: { status: Status }) {
  if (status === 'live') return null;
  return (
    <span className="badge" title={REASONS[status]}>
      {status}
    </span>
  );
}
