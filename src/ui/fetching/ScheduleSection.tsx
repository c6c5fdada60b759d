import { Plus, X } from 'lucide-react';
import { useEffect, useRef } from 'react';
import { type Fetcher, type Schedule, USUAL_BUDGET_SHARE } from '../../core/fetching/fetcher.ts';
import { useCollection } from '../shared/data.ts';
import { Select } from '../shared/Select.tsx';
import { useUrlState } from '../shared/url-state.ts';
import { NumberInput, TextInput } from './inputs.tsx';
import { LABELS } from './labels.ts';
import type { SectionProps } from './section.ts';

const MODES = [
  ['manual', 'Only when I say'],
  ['planner', 'What is worth it, within a budget'],
  ['interval', 'At a fixed interval'],
] as const;

export function ScheduleSection({ fetcher, change, listed }: SectionProps & { listed: number }) {
  const { items } = useCollection();
  const { schedule, provider } = fetcher;
  const [{ section }] = useUrlState<'section'>();
  const box = useRef<HTMLFieldSetElement>(null);
  useEffect(() => {
    if (section !== 'schedule') return;
    box.current?.scrollIntoView();
    box.current?.querySelector('select')?.focus({ preventScroll: true });
  }, [section]);
  const pages = Math.max(listed + (fetcher.own ? items : 0), fetcher.follow?.maxPages ?? 0);
  const first: Record<Schedule['mode'], Schedule> = {
    manual: { mode: 'manual' },
    interval: { mode: 'interval', hours: 24 },
    planner: {
      mode: 'planner',
      pagesPerDay: Math.max(1, Math.round(pages * USUAL_BUDGET_SHARE)),
      longestWaitDays: 30,
    },
  };
  return (
    <fieldset className="card" ref={box}>
      <legend>Schedule and limits</legend>
      <div className="inputs">
        <Select
          label="Fetch"
          value={schedule.mode}
          options={MODES}
          onChange={(mode = 'manual') => change({ schedule: first[mode] })}
        />
        {schedule.mode === 'interval' && (
          <NumberInput
            label={LABELS['schedule.hours']}
            min={0.25}
            value={schedule.hours}
            onChange={(hours) => change({ schedule: { ...schedule, hours } })}
          />
        )}
        {schedule.mode === 'planner' && (
          <>
            <NumberInput
              label={LABELS['schedule.pagesPerDay']}
              min={0.1}
              value={schedule.pagesPerDay}
              onChange={(pagesPerDay) => change({ schedule: { ...schedule, pagesPerDay } })}
            />
            <NumberInput
              label={LABELS['schedule.longestWaitDays']}
              min={1}
              value={schedule.longestWaitDays}
              onChange={(longestWaitDays) => change({ schedule: { ...schedule, longestWaitDays } })}
            />
          </>
        )}
      </div>
      <div className="inputs">
        <NumberInput
          label={LABELS.concurrency}
          min={1}
          max={50}
          step={1}
          value={fetcher.concurrency}
          onChange={(concurrency) => change({ concurrency })}
        />
        {provider === 'direct' ? (
          <NumberInput
            key="delay"
            label={LABELS.delaySeconds}
            value={fetcher.delaySeconds}
            onChange={(delaySeconds) => change({ delaySeconds })}
          />
        ) : (
          <NumberInput
            key="cap"
            label={LABELS.dailyCap}
            value={fetcher.dailyCap}
            onChange={(dailyCap) => change({ dailyCap })}
          />
        )}
        <NumberInput
          label={LABELS.freshHours}
          value={fetcher.freshHours}
          onChange={(freshHours) => change({ freshHours })}
        />
        <NumberInput
          label={LABELS.keepDays}
          value={fetcher.keepDays}
          onChange={(keepDays) => change({ keepDays })}
        />
      </div>
      <Priorities priorities={fetcher.priorities} onChange={(priorities) => change({ priorities })} />
    </fieldset>
  );
}

const WEIGHTS = [
  ['10', 'Top'],
  ['3', 'High'],
  ['0.3', 'Low'],
] as const;

function Priorities({
  priorities,
  onChange,
}: Pick<Fetcher, 'priorities'> & { onChange(priorities: Fetcher['priorities']): void }) {
  return (
    <>
      {priorities.map((priority, index) => (
        <div key={index} className="inputs">
          <TextInput
            label="URLs that contain"
            value={priority.text}
            onChange={(text) => onChange(priorities.with(index, { ...priority, text }))}
          />
          <Select<string>
            label="Have the priority"
            value={String(priority.weight)}
            options={WEIGHTS}
            onChange={(weight) => onChange(priorities.with(index, { ...priority, weight: Number(weight) }))}
          />
          <div>
            <button
              type="button"
              className="button quiet"
              aria-label={`Remove priority ${index + 1}`}
              onClick={() => onChange(priorities.toSpliced(index, 1))}
            >
              <X />
            </button>
          </div>
        </div>
      ))}
      <div>
        <button
          type="button"
          className="button"
          onClick={() => onChange([...priorities, { text: '', weight: 3 }])}
        >
          <Plus /> Add a priority
        </button>
      </div>
    </>
  );
}
