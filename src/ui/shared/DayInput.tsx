import { dayOf, isoDay } from '../../core/days.ts';

/** The day that a URL spells as 2024-05-01, if it does. */
export function dayIn(text: string | undefined): number | undefined {
  const time = /^[1-9]\d{3}-\d\d-\d\d$/.test(text ?? '') ? Date.parse(text ?? '') : Number.NaN;
  return Number.isNaN(time) ? undefined : dayOf(time);
}

interface Props {
  label: string;
  day: number | undefined;
  /** Gets the day's spelling, or an empty one when the input is cleared. */
  onChange(text: string): void;
}

export function DayInput({ label, day, onChange }: Props) {
  const spelt = day === undefined ? '' : isoDay(day);
  // While it is typed in, it holds years such as 0002, which must be neither reported nor written over.
  const showDay = (input: HTMLInputElement | null) => {
    if (input && input !== document.activeElement) input.value = spelt;
  };
  return (
    <input
      ref={showDay}
      type="date"
      aria-label={label}
      title={label}
      onChange={({ target }) =>
        (target.value === '' || dayIn(target.value) !== undefined) && onChange(target.value)
      }
      onBlur={({ target }) => showDay(target)}
    />
  );
}
