/** What a reader of the list must know so as not to misread it. */
import { useQuery } from '@tanstack/react-query';
import { Link } from 'react-router';
import { store } from '../../client/store.ts';
import { comparesValue, conditionsIn, faultOf } from '../../core/items/conditions.ts';
import { unitIndex, withUnit } from '../../core/recipe/followed.ts';
import { countOf, formatNumber } from '../../display/format.ts';
import { tablesKey, useCollection } from '../shared/data.ts';
import { UNREADABLE } from './list-url.ts';
import type { List } from './use-list.ts';

const UNITS_OFFERED = 6;

export function FaultNote({ list }: { list: List }) {
  const { columns } = useCollection();
  if (list.isViewMissing)
    return (
      <p className="notice" role="alert">
        This view was deleted, or is in another browser. The items below are not narrowed to it.
      </p>
    );
  const faults = conditionsIn(list.filter, columns).flatMap((condition) =>
    condition.field === UNREADABLE.field
      ? 'The filter in this address cannot be read.'
      : (faultOf(condition, columns) ?? []),
  );
  if (faults.length === 0) return null;
  return (
    <p className="notice error" role="alert">
      {[...new Set(faults)].join(' ')} No item passes until you change or remove that filter.
    </p>
  );
}

export function ConversionNote({
  convertedTo,
  unconverted,
}: {
  convertedTo: string | null;
  unconverted: number;
}) {
  if (convertedTo === null && unconverted === 0) return null;
  return (
    <p className={unconverted > 0 ? 'notice' : 'muted'}>
      {convertedTo && `Prices are compared in ${convertedTo}. `}
      {unconverted > 0 && (
        <>
          {countOf(unconverted, 'price has', 'prices have')} no rate, and count as unknown.{' '}
          <Link to="/rates">Add rates</Link>
        </>
      )}
    </p>
  );
}

/** A price for a litre is neither above nor below one for a piece. */
export function UnitsNote({ list: { filter, sort, setConditions } }: { list: List }) {
  const collection = useCollection();
  const { id, columns } = collection;
  const { conditions = [] } = filter;
  const compared = [sort, ...conditions.filter(comparesValue).map(({ field }) => field)];
  const unit = columns
    .filter(({ name }) => compared.includes(name))
    .map((column) => columns[unitIndex(columns, column)]?.name)
    .find(Boolean);
  const { data } = useQuery({
    queryKey: [...tablesKey(collection), 'field', unit, filter],
    queryFn: () => store.summariseField(id, filter, unit ?? ''),
    enabled: unit !== undefined,
  });
  if (!unit || !data?.values || data.values.length < 2) return null;
  const others = conditions.filter(({ field }) => field !== unit);
  return (
    <p className="notice row">
      These unit prices are for different units, so they do not compare. Show only:
      {data.values.slice(0, UNITS_OFFERED).map(({ value, count }) => (
        <button
          key={String(value)}
          type="button"
          className="button"
          onClick={() => setConditions([...others, { field: unit, kind: 'text', oneOf: [value] }])}
        >
          {withUnit('price', String(value))} <span className="muted">{formatNumber(count)}</span>
        </button>
      ))}
    </p>
  );
}
