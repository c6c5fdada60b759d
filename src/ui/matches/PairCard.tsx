import { ExternalLink } from 'lucide-react';
import { Link } from 'react-router';
import { foldCase } from '../../core/clean/words.ts';
import type { PairItem, PairView } from '../../core/matching/review.ts';
import { withUnit } from '../../core/recipe/followed.ts';
import { approximate, moneyOf, type Value } from '../../core/values.ts';
import { formatMoney, formatNumber, formatPercent } from '../../display/format.ts';
import { formatRounded } from '../../display/rounded.ts';
import { Breakable } from '../shared/Breakable.tsx';
import { useCollection } from '../shared/data.ts';
import { MarkedName } from './MarkedName.tsx';

interface Fact {
  label: string;
  text(item: PairItem): string | undefined;
  /** For an amount, which is compared as one. */
  amount?(item: PairItem): { price: Value; unit?: string } | undefined;
}

const FACTS: Fact[] = [
  { label: 'Brand', text: ({ brand }) => brand },
  { label: 'MPN', text: ({ mpn }) => mpn },
  { label: 'GTIN', text: ({ gtin }) => gtin?.padStart(gtin.length > 8 ? 13 : 8, '0') },
  {
    label: 'Size',
    text: ({ pack, size }) => (pack ? `${formatNumber(pack.amount as `${number}`)} ${unitWord(pack)}` : size),
  },
  {
    label: 'Price',
    text: ({ price }) => (price === null ? undefined : formatMoney(price)),
    amount: (item) => item,
  },
  {
    label: 'Unit price',
    text: ({ unitPrice }) => unitPrice && withUnit(formatRounded(unitPrice.price), unitPrice.unit),
    amount: ({ unitPrice }) => unitPrice,
  },
];

const unitWord = ({ amount, unit }: { amount: string; unit: string }) =>
  unit === 'm2' ? 'm²' : unit === 'piece' && amount !== '1' ? 'pieces' : unit;

/** Case, accents and the hyphens in a code are no difference. */
const plain = (text: string) => foldCase(text).replace(/[\s\p{Pd}/]/gu, '');

/** How much more the second costs than the first, in percent. */
function gapOf({ amount }: Fact, items: PairItem[]): number | undefined {
  const [first, second] = items.map((item) => amount?.(item));
  const [a, b] = [moneyOf(first?.price), moneyOf(second?.price)];
  if (!a?.units || !b || a.currency !== b.currency || first?.unit !== second?.unit) return undefined;
  return a.units === b.units ? undefined : 100 * (approximate(b) / approximate(a) - 1);
}

/** Two items side by side, with their differences marked. */
export function PairCard({ pair }: { pair: PairView }) {
  const { id } = useCollection();
  const { items } = pair;
  return (
    <table className="pair" aria-label="Pair">
      <thead>
        <tr>
          <td />
          {items.map((item) => (
            <th key={item.id} scope="col">
              <Breakable text={item.source} />{' '}
              {/^https?:\/\//.test(item.url ?? '') && (
                <a href={item.url} target="_blank" rel="noreferrer" aria-label={`Open at ${item.source}`}>
                  <ExternalLink />
                </a>
              )}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        <tr className="names">
          <th scope="row">Name</th>
          {([0, 1] as const).map((side) => (
            <td key={side}>
              <Link to={`/c/${id}/items/${items[side].id}`}>
                <MarkedName pair={pair} side={side} />
              </Link>
            </td>
          ))}
        </tr>
        {FACTS.map((fact) => (
          <FactRow key={fact.label} fact={fact} items={items} />
        ))}
      </tbody>
    </table>
  );
}

function FactRow({ fact, items }: { fact: Fact; items: PairItem[] }) {
  const [a, b] = items.map(fact.text);
  if (!a && !b) return null;
  const differs = a && b && plain(a) !== plain(b);
  const gap = gapOf(fact, items);
  const shown = (text: string | undefined) =>
    !text ? <span className="faint">–</span> : differs ? <mark>{text}</mark> : text;
  return (
    <tr>
      <th scope="row">{fact.label}</th>
      <td>{shown(a)}</td>
      <td>
        {shown(b)} {gap !== undefined && <span className="muted gap">{formatPercent(gap)}</span>}
      </td>
    </tr>
  );
}
