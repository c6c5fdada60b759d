import { useQuery } from '@tanstack/react-query';
import { useMemo, useState } from 'react';
import { useNavigate } from 'react-router';
import { fetching } from '../../client/fetching.ts';
import { store } from '../../client/store.ts';
import { messageOf } from '../../core/errors.ts';
import { SAVED_PAGES } from '../../core/formats/html/names.ts';
import type { Product } from '../../core/web/markup/product.ts';
import { shortened } from '../../core/wording.ts';
import { countOf, formatAmount } from '../../display/format.ts';
import { askForPrice } from '../correct/PricePicker.tsx';
import { type PricePick, rulesAfter } from '../correct/picks.ts';
import { attempt } from '../shared/ask.tsx';
import { allRows, DataTable, type TableColumn } from '../shared/DataTable.tsx';
import { useCollections } from '../shared/data.ts';
import { Select } from '../shared/Select.tsx';
import { useDestination } from '../shared/use-destination.ts';
import type { ArrivedPage } from './messages.ts';
import { forgetPage } from './receive-page.ts';
import { fileOf, savePage } from './save-page.ts';

const priceOf = ({ price, currency }: Product) => formatAmount(price, currency);

const COLUMNS: TableColumn<Product>[] = [
  { id: 'name', header: 'Product', isName: true, cell: ({ name }) => name },
  { id: 'price', header: 'Price', cell: priceOf },
];

/** What has arrived, and from where. Nothing is stored until the user saves it. */
export function Arrival({ page }: { page: ArrivedPage }) {
  const navigate = useNavigate();
  const file = useMemo(() => fileOf(page), [page]);
  const usual = useUsualCollection(page.url);
  const destination = useDestination(usual.id, SAVED_PAGES);
  const [picks, setPicks] = useState<PricePick[]>([]);
  const { storedId } = destination;
  const { data, error } = useQuery({
    queryKey: ['page preview', page.time, storedId, picks.map(({ id }) => id)],
    async queryFn() {
      const [picked] = (await rulesAfter(storedId, picks)).values();
      return store.previewPage(storedId, file, picked);
    },
    enabled: usual.isKnown,
  });
  const [product] = data?.products ?? [];

  async function choosePrice() {
    const pick = await askForPrice(page, data?.rule);
    if (pick) setPicks([...picks, pick]);
  }
  async function save() {
    await savePage(await destination.open(), file, picks, navigate);
  }
  function discard() {
    forgetPage();
    window.close();
    navigate('/', { replace: true });
  }

  return (
    <section className="card stack" aria-label="The page that arrived">
      <div>
        <h2>
          From <bdi>{page.origin}</bdi>
        </h2>
        <p className="muted">{shortened(page.url, 300)}</p>
      </div>
      {!data && !error && <p role="status">Reading the page…</p>}
      {error && (
        <p className="notice error" role="alert">
          {messageOf(error)}
        </p>
      )}
      {data?.isListing && (
        <>
          <p>A listing of {countOf(data.products.length, 'product')}.</p>
          <DataTable label="Products on the page" columns={COLUMNS} fitRows={8} {...allRows(data.products)} />
        </>
      )}
      {data && !data.isListing && (
        <>
          {product && <Figures {...product} />}
          {!product?.price && (
            <p className="notice">
              {product ? 'Larder is not sure of the price.' : 'Larder found no product on this page.'} If the
              page shows its price, choose it.
            </p>
          )}
          <div className="row">
            <button type="button" className="button" onClick={choosePrice}>
              {product?.price ? 'Correct the price' : 'Choose the price'}
            </button>
          </div>
        </>
      )}
      <div className="row decide">
        <Select
          label="Collection"
          value={destination.id}
          options={destination.options}
          onChange={destination.choose}
        />
        <button type="button" className="button push" onClick={discard}>
          Discard
        </button>
        <button
          type="button"
          className="button primary"
          disabled={!product}
          onClick={() => attempt('The page was not saved', save)}
        >
          Save
        </button>
      </div>
      <p className="muted">Nothing is stored until you save. The site learns nothing of your larder.</p>
    </section>
  );
}

function Figures(product: Product) {
  const { name, price, regular_price: regular, currency, in_stock: inStock } = product;
  const figures = [
    ['Product', name && shortened(name, 300)],
    ['Price', price && priceOf(product)],
    ['Regular price', regular && formatAmount(regular, currency)],
    ['Stock', inStock !== undefined && (inStock ? 'In stock' : 'Out of stock')],
  ] as const;
  return (
    <dl className="figures">
      {figures.map(
        ([label, value]) =>
          value && (
            <div key={label}>
              <dt>{label}</dt>
              <dd>{value}</dd>
            </div>
          ),
      )}
    </dl>
  );
}

/** The collection that has this page already, or else the one for saved pages or watched links. */
function useUsualCollection(url: string) {
  const { data: collections } = useCollections();
  const held = useQuery({ queryKey: ['held', url], queryFn: () => fetching.lookUp([url]), gcTime: 0 });
  const all = collections ?? [];
  const named = (name?: string) => all.find((one) => one.name === name);
  const usual =
    named(held.data?.[0]?.items[0]?.collection) ??
    named(SAVED_PAGES) ??
    all.find(({ isWatchList }) => isWatchList);
  return { id: usual?.id, isKnown: collections !== undefined && !held.isPending };
}
