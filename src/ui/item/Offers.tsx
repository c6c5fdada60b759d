import { Link } from 'react-router';
import { matching } from '../../client/matching.ts';
import { store } from '../../client/store.ts';
import type { Offer } from '../../core/offers/offers.ts';
import { decimalOf, moneyOf } from '../../core/values.ts';
import { countOf, formatDay } from '../../display/format.ts';
import { formatAmong } from '../../display/rounded.ts';
import { compareLink } from '../compare/compare-link.ts';
import { ItemSearch } from '../compare/ItemSearch.tsx';
import { decide } from '../matches/decide.ts';
import { attempt } from '../shared/ask.tsx';
import { Breakable } from '../shared/Breakable.tsx';
import { allRows, DataTable, type TableColumn } from '../shared/DataTable.tsx';
import { useCollection, useLive } from '../shared/data.ts';
import { offerUndo } from '../shared/undo.tsx';
import { titleOf, ValueText } from '../shared/values.tsx';
import { StatusBadge } from './StatusBadge.tsx';
import { useAmounts } from './use-amounts.ts';

/** The same product at every source that lists it. */
export function Offers({ itemId }: { itemId: string }) {
  const { id, sources } = useCollection();
  const { data, error } = useLive(`offers ${id} ${itemId}`, () => store.listOffers(id, itemId));
  if (error) throw error;
  const { offers = [], currency = null } = data ?? {};
  const ids = offers.map(({ item }) => item.id);
  const link = (other: string) =>
    attempt('The items were not linked', async () => {
      const entry = await decide(id, [itemId, other], 'same');
      if (entry) offerUndo('Linked.', () => matching.undoDecision(entry));
    });
  return (
    <section className="item-offers">
      <div className="row">
        <h3>Same product elsewhere</h3>
        {offers.length > 1 && <Link to={compareLink(id, ids)}>Chart them together</Link>}
        {offers.length === 1 && (
          <span className="muted">
            None is linked, or has the same GTIN at another source.{' '}
            {sources.length > 1 && <Link to={`/c/${id}/matches`}>Review suggested matches</Link>}
          </span>
        )}
      </div>
      {offers.length > 1 && <OfferTable itemId={itemId} offers={offers} currency={currency} />}
      {offers.length > 1 && <Caveats offers={offers} currency={currency} />}
      <ItemSearch label="Link another item" taken={ids} onPick={link} />
    </section>
  );
}

interface Compared {
  offers: Offer[];
  currency: string | null;
}

function decimalIn(amount: string | null): string | null {
  const stated = moneyOf(amount);
  return stated ? decimalOf(stated.units) : null;
}

function OfferTable({ itemId, offers, currency }: Compared & { itemId: string }) {
  const { id, columns } = useCollection();
  const { label, formatIn } = useAmounts();
  const nameOf = ({ item }: Offer) => `“${titleOf(item, columns)}” at ${item.source}`;
  function leaving(offer: Offer): string {
    const [first, ...more] = offers.filter((other) => other !== offer);
    return `${nameOf(offer)} from ${first && more.length === 0 ? nameOf(first) : `the other ${offers.length - 1} offers`}`;
  }
  const unlink = (offer: Offer) =>
    attempt('The item was not unlinked', async () => {
      const group = offers.map(({ item }) => item.id);
      const entry = await matching.unlinkItem(id, offer.item.id, group, 'different');
      offerUndo(`Unlinked ${leaving(offer)}.`, () => matching.undoDecision(entry));
    });
  const allConverted = offers.map(({ converted }) => decimalIn(converted));
  const tableColumns: (TableColumn<Offer> | false)[] = [
    {
      id: 'source',
      header: 'Source',
      wraps: true,
      card: 'bare',
      cell: ({ item }) => (
        <span className="uncut">
          <Breakable text={item.source} />
        </span>
      ),
    },
    {
      id: 'price',
      header: label,
      numeric: true,
      card: 'bare',
      cell: ({ item }) => formatIn(item.values) || '–',
    },
    offers.some(({ price, converted }) => price !== converted) && {
      id: 'converted',
      header: `In ${currency}`,
      numeric: true,
      cell: ({ price, converted }) =>
        converted
          ? formatAmong(decimalIn(converted), allConverted, currency)
          : price !== null && <span className="muted">no rate</span>,
    },
    {
      id: 'stock',
      header: 'Stock',
      cell: ({ item, inStock, isCheapest, obstacle }) => (
        <>
          {inStock === null ? (
            <span className="muted">Unknown</span>
          ) : (
            <ValueText value={inStock} type="stock" />
          )}{' '}
          {isCheapest && <span className="badge cheapest">cheapest</span>}
          {item.status === 'live' && item.suspect && <span className="badge">suspect</span>}
          {obstacle === 'stale' && <span className="badge">stale</span>}
          <StatusBadge status={item.status} />
        </>
      ),
    },
    {
      id: 'name',
      header: 'Item',
      isName: true,
      cell: ({ item }) =>
        item.id === itemId ? (
          'This item'
        ) : (
          <Link to={`/c/${id}/items/${item.id}`}>{titleOf(item, columns)}</Link>
        ),
    },
    { id: 'seen', header: 'Last seen', cell: ({ item }) => formatDay(item.lastSeen) },
    {
      id: 'match',
      header: 'Match',
      card: 'bare',
      cell: (offer) => (
        <>
          <button
            type="button"
            className="link"
            title={`Unlink ${leaving(offer)}`}
            onClick={() => unlink(offer)}
          >
            Unlink
          </button>{' '}
          {!offer.isLinked && offer.item.id !== itemId && <span className="muted">Same GTIN</span>}
        </>
      ),
    },
  ];
  return (
    <DataTable
      label="Offers"
      columns={tableColumns.filter((column) => column !== false)}
      isSelected={({ item }) => item.id === itemId}
      fitRows={8}
      {...allRows(offers)}
    />
  );
}

/** Why the marked offer, if there is one, may not be the best. */
function Caveats({ offers, currency }: Compared) {
  const cheapest = offers.filter(({ isCheapest }) => isCheapest);
  const isUnsure =
    cheapest.some(({ inStock }) => inStock === null) && offers.some(({ inStock }) => inStock !== null);
  const unrated = offers.filter(({ obstacle }) => obstacle === 'no rate');
  const unlike = offers.filter(({ obstacle }) => obstacle === 'other unit');
  if (cheapest.length > 0 && !isUnsure && unrated.length + unlike.length === 0) return null;
  return (
    <p className="muted">
      {cheapest.length === 0 &&
        'None is marked cheapest: that takes a live offer that is not sold out, with a price to compare. '}
      {isUnsure && 'Whether the cheapest is in stock is not known. '}
      {unlike.length > 0 && `Not compared: ${countOf(unlike.length, 'offer')} sold by another unit. `}
      {unrated.length > 0 && (
        <>
          Not compared: {countOf(unrated.length, 'offer')} with no rate to {currency}.{' '}
          <Link to="/rates">Add rates</Link>
        </>
      )}
    </p>
  );
}
