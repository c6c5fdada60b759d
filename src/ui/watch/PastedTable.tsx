import { X } from 'lucide-react';
import { Link } from 'react-router';
import { hostOf } from '../../core/clean/url.ts';
import type { LinkPreview } from '../../core/fetching/watched.ts';
import { shortened } from '../../core/wording.ts';
import { countOf, formatAmount } from '../../display/format.ts';
import { useCommand } from '../command/use-command.ts';
import { allRows, DataTable, type TableColumn } from '../shared/DataTable.tsx';
import { useCollections } from '../shared/data.ts';
import { ValueText } from '../shared/values.tsx';
import { Address, Price, Waiting } from './cells.tsx';
import { explain, isPermanent, UNCLEAR_PRICE } from './failures.ts';
import { TargetInput } from './TargetInput.tsx';
import { packed } from './target.ts';
import type { PastedRow } from './use-pasted.ts';

const ROWS_SHOWN = 50;

interface Actions {
  choosePrice(url: string): void;
  tryAgain(url: string): void;
}

interface Props extends Actions {
  rows: PastedRow[];
  /** As typed, by link. */
  targets: Record<string, string>;
  setTarget(url: string, typed: string): void;
  remove(url: string): void;
}

export const productOf = ({ preview }: PastedRow) => (preview?.kind === 'product' ? preview : undefined);
const nameOf = ({ preview }: PastedRow) => (preview?.kind === 'failed' ? undefined : preview?.name);

export function PastedTable({ rows, targets, setTarget, remove, ...actions }: Props) {
  const columns: TableColumn<PastedRow>[] = [
    {
      id: 'name',
      header: 'Product',
      isName: true,
      cell: (row) => (
        <span className="uncut link-name">
          <Address url={row.url}>{nameOf(row)}</Address>
          <Status row={row} {...actions} />
        </span>
      ),
    },
    { id: 'shop', header: 'Shop', card: 'bare', cell: (row) => nameOf(row) && hostOf(row.url) },
    {
      id: 'price',
      header: 'Price',
      numeric: true,
      card: 'bare',
      cell(row) {
        const { price, regularPrice, currency } = productOf(row) ?? {};
        return (
          price && (
            <Price price={packed(price, currency)} regular={regularPrice && packed(regularPrice, currency)} />
          )
        );
      },
    },
    {
      id: 'stock',
      header: 'Stock',
      card: 'bare',
      cell: (row) => productOf(row) && <ValueText value={productOf(row)?.inStock} type="stock" />,
    },
    {
      id: 'target',
      header: 'Target',
      cell(row) {
        const { name = row.url, price, currency } = productOf(row) ?? {};
        return (
          price &&
          !row.isRepeat && (
            <TargetInput
              name={name}
              price={packed(price, currency)}
              currency={currency ?? null}
              value={targets[row.url] ?? ''}
              onChange={({ target }) => setTarget(row.url, target.value)}
            />
          )
        );
      },
    },
    {
      id: 'remove',
      header: <span className="unseen">Remove</span>,
      cell: (row) => (
        <button
          type="button"
          className="button quiet"
          aria-label={`Remove ${nameOf(row) ?? row.url}`}
          onClick={() => remove(row.url)}
        >
          <X />
        </button>
      ),
    },
  ];
  return <DataTable label="Pasted links" columns={columns} {...allRows(rows)} fitRows={ROWS_SHOWN} />;
}

function describeListing({ products, examples, hasMore }: LinkPreview & { kind: 'listing' }): string {
  const named = examples.flatMap(({ name, price, currency }) =>
    name ? shortened(name, 40) + (price ? ` (${formatAmount(price, currency)})` : '') : [],
  );
  const some = named.length > 0 ? `: ${named.join(', ')}${products > named.length ? ' and more' : ''}` : '';
  return `A list of ${countOf(products, 'product')}${some}.${hasMore ? ' Its next pages are watched too.' : ''}`;
}

/** The line under a link's name. */
function Status({ row, choosePrice, tryAgain }: Actions & { row: PastedRow }) {
  const { url, preview, isWatched, watchers } = row;
  const command = useCommand();
  const watcher = useCollections().data?.find(({ id }) => watchers.includes(id));
  const choose = (label: string) => (
    <button type="button" className="link" onClick={() => choosePrice(url)}>
      {label}
    </button>
  );
  if (isWatched) return <small className="drop">Already watched</small>;
  if (row.isRepeat)
    return <small className="muted">It leads to the same page as another link, and is left out.</small>;
  if (!preview)
    return (
      <small>
        <Waiting>Looking it up…</Waiting>
      </small>
    );
  if (preview.kind === 'failed')
    return (
      <small>
        <span className="rise">{explain(preview, command)}</span>{' '}
        {!isPermanent(preview) && (
          <button type="button" className="link" onClick={() => tryAgain(url)}>
            Try again
          </button>
        )}{' '}
        {preview.hasPage && choose('Choose the price')}
      </small>
    );
  return (
    <small className="muted">
      {preview.kind === 'listing' ? (
        describeListing(preview)
      ) : preview.price ? (
        <span className="aside">{choose('Wrong price?')}</span>
      ) : (
        <>
          <span className="warn">
            {preview.inStock === false ? 'It is sold out, with no price.' : UNCLEAR_PRICE}
          </span>{' '}
          {choose('Choose the price')}
        </>
      )}{' '}
      {watcher && (
        <>
          Already watched in <Link to={`/c/${watcher.id}/watching`}>{watcher.name}</Link>.
        </>
      )}
    </small>
  );
}
