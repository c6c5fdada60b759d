import './compare.css';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useRef, useState } from 'react';
import { store } from '../../client/store.ts';
import { formatNumber } from '../../display/format.ts';
import { useAmounts } from '../item/use-amounts.ts';
import { tablesKey, useCollection } from '../shared/data.ts';
import { titleOf } from '../shared/values.tsx';

const MOST_SHOWN = 8;

interface Props {
  label: string;
  /** The ids of the items not to offer. */
  taken: readonly string[];
  onPick(itemId: string): void;
}

/** A search box that offers items to pick. */
export function ItemSearch({ label, taken, onPick }: Props) {
  const collection = useCollection();
  const { id, columns, sources } = collection;
  const { formatIn } = useAmounts();
  const input = useRef<HTMLInputElement>(null);
  const [search, setSearch] = useState('');
  const isSearching = search.trim() !== '';
  const { data } = useQuery({
    queryKey: [...tablesKey(collection), 'item search', search, taken.length],
    queryFn: () => store.listItems(id, { search }, 0, MOST_SHOWN + taken.length),
    enabled: isSearching,
    placeholderData: keepPreviousData,
    throwOnError: true,
  });
  const offered = data?.rows.filter((item) => !taken.includes(item.id)).slice(0, MOST_SHOWN) ?? [];

  function pick(itemId: string) {
    setSearch('');
    input.current?.focus();
    onPick(itemId);
  }

  return (
    <div className="item-search">
      <input
        ref={input}
        type="search"
        aria-label={label}
        placeholder={label}
        value={search}
        onChange={({ target }) => setSearch(target.value)}
      />
      {isSearching && data && (
        <ul className="card" aria-label="Matching items">
          {offered.map((item) => (
            <li key={item.id}>
              <button type="button" className="link" onClick={() => pick(item.id)}>
                {titleOf(item, columns)}{' '}
                <span className="muted">
                  {sources.length > 1 && `${item.source} `}
                  {formatIn(item.values)}
                </span>
              </button>
            </li>
          ))}
          {offered.length === 0 && <li className="muted">No other item matches.</li>}
          {data.total > data.rows.length && (
            <li className="muted">{formatNumber(data.total)} match. Type more to narrow them.</li>
          )}
        </ul>
      )}
    </div>
  );
}
