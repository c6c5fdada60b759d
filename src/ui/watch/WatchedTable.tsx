import { EyeOff } from 'lucide-react';
import { useEffect, useState } from 'react';
import { Link } from 'react-router';
import { hostOf } from '../../core/clean/url.ts';
import type { FetcherView } from '../../core/fetching/views.ts';
import type { WatchedLink } from '../../core/fetching/watched.ts';
import { decimalOf, moneyOf } from '../../core/values.ts';
import { countOf, formatDay, formatMoney, formatTime } from '../../display/format.ts';
import { useCommand } from '../command/use-command.ts';
import { isHeldUp, usePairing } from '../command/use-pairing.ts';
import { correctFetchedPrice } from '../correct/correct-price.tsx';
import { attempt } from '../shared/ask.tsx';
import { allRows, DataTable, type TableColumn } from '../shared/DataTable.tsx';
import { useCollection } from '../shared/data.ts';
import { PercentChange, titleOf, ValueText, valueNamed } from '../shared/values.tsx';
import { Address, Price, Waiting } from './cells.tsx';
import { explain, isPermanent, UNCLEAR_PRICE } from './failures.ts';
import { TargetInput } from './TargetInput.tsx';
import { readTarget } from './target.ts';
import { setTarget, stopWatching, targetOf } from './watched-actions.ts';

const ROWS_SHOWN = 100;
const MINUTE = 60_000;
const relative = new Intl.RelativeTimeFormat(undefined, { style: 'short' });

export function WatchedTable({ links, fetchers }: { links: WatchedLink[]; fetchers: FetcherView[] }) {
  const collection = useCollection();
  const now = useNow();
  const field = ({ item }: WatchedLink, name: string) =>
    valueNamed(name, item?.values ?? [], collection.columns);
  const amount = (link: WatchedLink, name: string) =>
    moneyOf(field(link, name)) ? String(field(link, name)) : undefined;
  const nameOf = ({ item, name }: WatchedLink) => (item ? titleOf(item, collection.columns) : name);
  const pairing = usePairing();
  const isScheduled = (link: WatchedLink) =>
    !isHeldUp(pairing, link.fetcherId) &&
    fetchers.some(
      ({ id, isScheduled, run }) => id === link.fetcherId && isScheduled && run?.state !== 'paused',
    );

  const columns: TableColumn<WatchedLink>[] = [
    {
      id: 'name',
      header: 'Product',
      isName: true,
      cell: (link) => (
        <span className="uncut link-name">
          {link.item ? (
            <Link to={`../items/${link.item.id}`}>{nameOf(link)}</Link>
          ) : (
            <Address url={link.url}>{link.name}</Address>
          )}
          {link.products !== undefined && (
            <small className="muted">
              A list of{' '}
              <Link to={`../items?${new URLSearchParams({ source: hostOf(link.url) ?? '' })}`}>
                {countOf(link.products, 'product')}
              </Link>
              {link.isPartial && ' so far'}
            </small>
          )}
          <Trouble link={link} isPriceless={!amount(link, 'price') && field(link, 'in_stock') !== false} />
        </span>
      ),
    },
    {
      id: 'shop',
      header: 'Shop',
      card: 'bare',
      cell: ({ url }) => <Address url={url}>{hostOf(url) ?? url}</Address>,
    },
    {
      id: 'price',
      header: 'Price',
      numeric: true,
      card: 'bare',
      cell(link) {
        const price = amount(link, 'price');
        const { item, failure } = link;
        if (price && item && (failure || item.suspect))
          return (
            <span className="muted">
              {formatMoney(price)}{' '}
              <small>{item.suspect ? 'suspect' : `on ${formatDay(item.lastSeen)}`}</small>
            </span>
          );
        return price ? (
          <Price price={price} regular={amount(link, 'regular_price')} />
        ) : (
          link.item && <ValueText value={null} type="money" />
        );
      },
    },
    {
      id: 'move',
      header: 'Last move',
      numeric: true,
      card: 'bare',
      cell: ({ item }) =>
        typeof item?.priceChangePct === 'number' && <PercentChange percent={item.priceChangePct} />,
    },
    {
      id: 'stock',
      header: 'Stock',
      card: 'bare',
      cell: (link) =>
        link.item && !link.failure && <ValueText value={field(link, 'in_stock')} type="stock" />,
    },
    {
      id: 'target',
      header: 'Target',
      cell(link) {
        const target = targetOf(collection, link)?.price;
        const price = amount(link, 'price');
        return (
          (price ?? target) && (
            <StoredTarget
              key={`${link.url} ${target}`}
              {...{ link, price, target }}
              name={nameOf(link) ?? link.url}
            />
          )
        );
      },
    },
    {
      id: 'checked',
      header: 'Checked',
      cell: ({ checkedAt }) =>
        checkedAt === undefined ? (
          <Waiting>Waiting…</Waiting>
        ) : (
          <When time={checkedAt} now={now} near="just now" />
        ),
    },
    {
      id: 'next',
      header: 'Next check',
      cell: (link) =>
        link.dueAt !== undefined &&
        isScheduled(link) && <When time={Math.max(link.dueAt, now)} now={now} near="soon" />,
    },
    {
      id: 'stop',
      header: <span className="unseen">Stop</span>,
      cell(link) {
        const name = nameOf(link) ?? link.url;
        return (
          <button
            type="button"
            className="button quiet"
            aria-label={`Stop watching ${name}`}
            title="Stop watching"
            onClick={() => attempt('The link is still watched', () => stopWatching(collection, link, name))}
          >
            <EyeOff />
          </button>
        );
      },
    },
  ];
  const hasMoved = links.some(({ item }) => typeof item?.priceChangePct === 'number');
  const shown = columns.filter(({ id }) => hasMoved || id !== 'move');
  return <DataTable label="Watched links" columns={shown} {...allRows(links)} fitRows={ROWS_SHOWN} />;
}

/** Why a link has no price from its last check, and what can be done about that. */
function Trouble({ link, isPriceless }: { link: WatchedLink; isPriceless: boolean }) {
  const { id } = useCollection();
  const command = useCommand();
  const { failure, item } = link;
  if (!failure && !(item && isPriceless)) return null;
  const hasPage =
    !failure ||
    (!failure.page && !isPermanent(failure) && ['rules failed', 'empty'].includes(failure.outcome));
  return (
    <small>
      <span className={failure ? 'rise' : 'warn'}>
        {failure?.page && `From page ${failure.page} on, it was not checked. `}
        {failure ? explain(failure, command) : UNCLEAR_PRICE}
      </span>{' '}
      {hasPage ? (
        <button type="button" className="link" onClick={() => correctFetchedPrice(id, link)}>
          Choose the price
        </button>
      ) : (
        <Link to="../fetch">See the attempts</Link>
      )}
    </small>
  );
}

interface TargetProps {
  link: WatchedLink;
  name: string;
  price: string | undefined;
  target: string | undefined;
}

/** Saved on Enter, or on leaving it. */
function StoredTarget({ link, name, price, target }: TargetProps) {
  const collection = useCollection();
  const stored = moneyOf(target);
  const spelled = stored ? decimalOf(stored.units) : '';
  const [typed, setTyped] = useState(spelled);
  const currency = moneyOf(target ?? price)?.currency ?? null;
  function save() {
    const next = readTarget(typed, currency);
    if (typed !== spelled && next !== null)
      attempt('The target was not saved', () => setTarget(collection, link, next));
  }
  return (
    <TargetInput
      name={name}
      price={price}
      currency={currency}
      value={typed}
      onChange={({ target }) => setTyped(target.value)}
      onBlur={save}
      onKeyDown={({ key, currentTarget }) => key === 'Enter' && currentTarget.blur()}
    />
  );
}

function When({ time, now, near }: { time: number; now: number; near: string }) {
  const minutes = Math.round((time - now) / MINUTE);
  const [size, unit] =
    Math.abs(minutes) < 60
      ? [1, 'minute' as const]
      : Math.abs(minutes) < 36 * 60
        ? [60, 'hour' as const]
        : [24 * 60, 'day' as const];
  return (
    <span title={`${formatTime(time)} UTC`}>
      {Math.abs(minutes) <= 1 ? near : relative.format(Math.round(minutes / size), unit)}
    </span>
  );
}

/** The time, with a render each minute to keep it so. */
function useNow(): number {
  const [, setTicks] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTicks((ticks) => ticks + 1), MINUTE);
    return () => clearInterval(timer);
  }, []);
  return Date.now();
}
