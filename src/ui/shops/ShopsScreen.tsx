import '../overview/panels.css';
import './shops.css';
import { Link, Navigate, Route, Routes, useMatch } from 'react-router';
import { store } from '../../client/store.ts';
import { comparisonOf, unitPriceIn } from '../../core/comparison/comparison.ts';
import { followedIn, wordsFor } from '../../core/recipe/followed.ts';
import { NoItems } from '../items/NoItems.tsx';
import { CurrencyPicker } from '../rates/CurrencyPicker.tsx';
import { attempt } from '../shared/ask.tsx';
import { useCollection } from '../shared/data.ts';
import { Empty } from '../shared/Empty.tsx';
import { Select } from '../shared/Select.tsx';
import { useUrlState } from '../shared/url-state.ts';
import { BasketsView } from './BasketsView.tsx';
import { Doubts } from './Doubts.tsx';
import { PairsView } from './PairsView.tsx';
import { ProductsView } from './ProductsView.tsx';
import { useShopsLink } from './shops-link.ts';

const VIEWS = [
  ['', 'Products'],
  ['pairs', 'Shop against shop'],
  ['baskets', 'Baskets'],
] as const;

export function ShopsScreen() {
  const collection = useCollection();
  const [url] = useUrlState<'by'>();
  const view = useMatch('/c/:id/shops/:view/*')?.params.view ?? '';
  const linkTo = useShopsLink();
  const isBaskets = view === 'baskets';
  const comparison = comparisonOf(collection, { byUnitPrice: !isBaskets && url.by === 'unit_price' });
  if (collection.items === 0) return <NoItems />;
  if (!comparison)
    return (
      <Empty title="No price is followed">
        <p>
          Shops are compared by a field of money. Choose one under Follow, or add one to the{' '}
          <Link to={`/c/${collection.id}/recipes`}>recipe</Link>.
        </p>
      </Empty>
    );
  return (
    <div className="screen shops">
      <div className="row">
        <nav className="shop-views" aria-label="Comparisons">
          {VIEWS.map(([path, label]) => (
            <Link key={path} to={linkTo(path)} aria-current={path === view && 'page'}>
              {label}
            </Link>
          ))}
        </nav>
        <span className="row push">
          <OwnShop />
          {!isBaskets && <ComparedField />}
          <CurrencyPicker />
        </span>
      </div>
      <Doubts />
      <Routes>
        <Route index element={<ProductsView comparison={comparison} />} />
        <Route path="pairs" element={<PairsView comparison={comparison} />} />
        <Route path="baskets/:basketId?" element={<BasketsView comparison={comparison} />} />
        <Route path="*" element={<Navigate to={linkTo('')} replace />} />
      </Routes>
    </div>
  );
}

function OwnShop() {
  const { id, sources, ownSource } = useCollection();
  return (
    <Select
      bare
      label="My shop"
      none="My shop: none"
      value={ownSource}
      options={sources.map(({ name }) => [name, `My shop: ${name}`] as const)}
      onChange={(source) =>
        attempt('Your shop was not changed', () => store.setOwnSource(id, source ?? null))
      }
    />
  );
}

function ComparedField() {
  const { columns } = useCollection();
  const [url, update] = useUrlState<'by'>();
  const [followed, unitPrice] = [followedIn(columns), unitPriceIn(columns)];
  if (!followed || !unitPrice || followed === unitPrice) return null;
  return (
    <Select
      bare
      label="Compare by"
      none={`By ${wordsFor(followed)}`}
      value={url.by === unitPrice.name ? url.by : undefined}
      options={[[unitPrice.name, 'By unit price']]}
      onChange={(by) => update({ by })}
    />
  );
}
