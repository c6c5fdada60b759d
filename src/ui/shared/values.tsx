import type { Column } from '../../core/recipe/columns.ts';
import type { FieldType } from '../../core/recipe/field-types.ts';
import type { Value } from '../../core/values.ts';
import type { ItemView } from '../../core/views.ts';
import { directionOf, formatPercent, formatValue } from '../../display/format.ts';

/** How a field of this type sits in a table. */
export const layoutOf = (type: FieldType) => ({
  wraps: type === 'text' || type === 'url' || type === 'json',
  numeric: type === 'money' || type === 'number',
});

export function valueNamed(name: string, values: readonly Value[], columns: readonly Column[]): Value {
  return values[columns.findIndex((column) => column.name === name)] ?? null;
}

export const titleOf = ({ values, key }: ItemView, columns: readonly Column[]) =>
  String(valueNamed('name', values, columns) ?? key);

interface ValueProps {
  value: Value | undefined;
  type: FieldType;
}

export function ValueText({ value = null, type }: ValueProps) {
  if (value === null) return <span className="faint missing">–</span>;
  const text = formatValue(value, type);
  if (type === 'stock') return <span className={value ? 'stock in' : 'stock out'}>{text}</span>;
  // Only web addresses become links: a scraped `javascript:` URL stays text.
  if (type === 'url' && /^https?:\/\//.test(text)) {
    return (
      <a href={text} target="_blank" rel="noreferrer" title={text}>
        {text.replace(/^https?:\/\/(www\.)?/, '')}
      </a>
    );
  }
  return <span title={text.length > 12 ? text.slice(0, 1000) : undefined}>{text}</span>;
}

export function PercentChange({ percent }: { percent: number }) {
  return <span className={directionOf(percent) ?? 'muted'}>{formatPercent(percent)}</span>;
}
