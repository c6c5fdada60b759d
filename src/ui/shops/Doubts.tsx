import { useState } from 'react';
import { dayOf } from '../../core/days.ts';
import { doubtsOf } from '../../display/cards/doubts.ts';
import { countOf } from '../../display/format.ts';
import { Notices } from '../health/HealthNotices.tsx';
import { useHealth } from '../health/use-health.ts';

/** Broken and missing scrapes. On a phone they start folded, or they would push the prices off the screen. */
export function Doubts() {
  const doubts = doubtsOf(useHealth() ?? [], dayOf(Date.now()));
  const [startsOpen] = useState(() => matchMedia('(width >= 760px)').matches);
  if (doubts.length === 0) return null;
  return (
    <details className="doubts" open={startsOpen}>
      <summary className={doubts.some(({ isError }) => isError) ? 'notice error' : 'notice'}>
        {countOf(doubts.length, 'doubt')} about the latest scrapes
      </summary>
      <Notices notices={doubts} />
    </details>
  );
}
