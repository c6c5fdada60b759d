import { X } from 'lucide-react';
import { useRef } from 'react';
import { store } from '../../client/store.ts';
import { type Basket, LEAST_QUANTITY, MOST_QUANTITY } from '../../core/comparison/basket.ts';
import type { BasketLine, Contents } from '../../core/comparison/basket-lines.ts';
import { basketCells } from '../../core/comparison/basket-queries.ts';
import type { Comparison } from '../../core/comparison/comparison.ts';
import type { Row } from '../../core/sql/results.ts';
import { shortened } from '../../core/wording.ts';
import { countOf, formatNumber } from '../../display/format.ts';
import { formatAmong, formatWorkedOut } from '../../display/rounded.ts';
import { displayable } from '../../display/text.ts';
import { ItemSearch } from '../compare/ItemSearch.tsx';
import { Card } from '../overview/Card.tsx';
import { attempt } from '../shared/ask.tsx';
import { allRows, DataTable, type TableColumn } from '../shared/DataTable.tsx';
import { useCollection } from '../shared/data.ts';
import { offerUndo } from '../shared/undo.tsx';
import { OfferCell } from './OfferCell.tsx';
import { inShopOrder } from './shop-order.ts';
import { useWholeRows } from './whole-rows.ts';

const LONGEST_NAME = 120;

interface Line extends BasketLine {
  title: string;
  offers: Row[];
}

interface Props {
  comparison: Comparison;
  basket: Basket;
  contents: Contents;
}

/** What each line costs at each shop. A basket of chosen items is edited here. */
export function BasketLines({ comparison, basket, contents }: Props) {
  const { id } = useCollection();
  const isChosen = !basket.weights;
  const sql = basketCells(comparison, contents);
  const cells = useWholeRows(sql);
  // Names and columns stay while an edit is worked out, so that the keyboard keeps its place.
  const known = useRef({ titles: new Map<string | undefined, string>(), shops: [] as string[] }).current;
  const byLine = Map.groupBy(cells ?? [], ({ line }) => line);
  const lines = contents.lines.map((line, number): Line => {
    const [offers = [], [itemId]] = [byLine.get(number), line.values];
    if (cells && isChosen)
      known.titles.set(itemId, String(offers[0]?.title ?? 'An item that is no longer here'));
    return { ...line, offers, title: line.label ?? known.titles.get(itemId) ?? '…' };
  });
  if (cells)
    known.shops = inShopOrder(
      cells.map(({ source }) => String(source)),
      comparison.ownSource,
    );

  const save = (changed: Basket['lines']) =>
    attempt('The basket was not changed', () => store.saveBasket(id, { ...basket, lines: changed }));
  const setQuantity = ({ values }: Line, quantity: number) =>
    save(basket.lines.map((line) => (line.itemId === values[0] ? { ...line, quantity } : line)));
  async function remove({ values, title }: Line) {
    await save(basket.lines.filter(({ itemId }) => itemId !== values[0]));
    offerUndo(`Removed ${title}.`, () => store.saveBasket(id, basket));
  }

  const columns: (TableColumn<Line> | false)[] = [
    { id: 'line', header: isChosen ? 'Item' : 'Key', isName: true, cell: ({ title }) => title },
    {
      id: 'quantity',
      header: isChosen ? 'Quantity' : 'Weight',
      numeric: true,
      cell: (line) =>
        isChosen ? (
          <Quantity key={line.values[0]} line={line} onChange={(quantity) => setQuantity(line, quantity)} />
        ) : (
          formatNumber(Number(line.quantity))
        ),
    },
    ...known.shops.map(
      (shop): TableColumn<Line> => ({
        id: `at ${shop}`,
        header: `Total at ${shop}`,
        numeric: true,
        card: 'line',
        cell({ offers }) {
          const offer = offers.find(({ source }) => source === shop);
          if (!offer) return null;
          const several = Number(offer.items) > 1 && countOf(Number(offer.items), 'item');
          const priced =
            several && contents.pick === 'average'
              ? `The average of ${several}`
              : displayable(shortened(String(offer.item), LONGEST_NAME));
          return (
            <>
              <OfferCell
                offer={offer}
                amount={formatAmong(
                  offer.cost,
                  offers.map(({ cost }) => cost),
                  comparison.currency,
                )}
                about={several ? `the ${contents.pick} of ${several}` : ''}
              />
              {!isChosen && (
                <small className="detail">
                  {priced}
                  {offer.each !== null && `, at ${formatWorkedOut(offer.each, comparison.currency)}`}
                </small>
              )}
            </>
          );
        },
      }),
    ),
    isChosen && {
      id: 'remove',
      header: 'Remove',
      card: 'bare',
      cell: (line) => (
        <button
          type="button"
          className="link remove-item"
          aria-label={`Remove ${line.title}`}
          onClick={() => remove(line)}
        >
          <X />
        </button>
      ),
    },
  ];
  const unmatched = isChosen ? 0 : contents.lines.filter(({ values }) => values.length === 0).length;
  return (
    <Card title="Lines" layout="wide" sql={lines.length > 0 ? sql : undefined} isWorking={!cells}>
      {isChosen && (
        <ItemSearch
          label="Add an item"
          taken={[
            ...new Set([
              ...basket.lines.map(({ itemId }) => itemId),
              ...(cells ?? []).map((cell) => String(cell.item_id)),
            ]),
          ]}
          onPick={(itemId) => save([...basket.lines, { itemId, quantity: 1 }])}
        />
      )}
      {lines.length > 0 && (
        <DataTable
          label="Lines"
          columns={columns.filter((column) => column !== false)}
          fitRows={12}
          {...allRows(lines)}
        />
      )}
      <p className="muted">
        {isChosen && 'Add an item from any shop, and the same product counts at the others. '}
        {comparison.price.unit &&
          'Unit prices are followed, so quantities are in kilograms, litres or pieces. '}
        {unmatched > 0 && `${countOf(unmatched, 'key matches', 'keys match')} no item.`}
      </p>
    </Card>
  );
}

function Quantity({ line, onChange }: { line: Line; onChange(quantity: number): void }) {
  const saved = Number(line.quantity);
  function commit(input: HTMLInputElement) {
    if (!input.checkValidity()) input.valueAsNumber = saved;
    else if (input.valueAsNumber !== saved) onChange(input.valueAsNumber);
  }
  return (
    <input
      key={saved}
      type="number"
      className="quantity"
      aria-label={`Quantity of ${line.title}`}
      required
      min={LEAST_QUANTITY}
      max={MOST_QUANTITY}
      step="any"
      defaultValue={saved}
      onBlur={({ target }) => commit(target)}
      onKeyDown={({ key, currentTarget }) =>
        key === 'Enter' && currentTarget.reportValidity() && commit(currentTarget)
      }
    />
  );
}
