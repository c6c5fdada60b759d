import { Link } from 'react-router';
import { store } from '../../client/store.ts';
import { isCurrencyCode } from '../../core/rates/typed.ts';
import { attempt } from '../shared/ask.tsx';
import { useCollection } from '../shared/data.ts';
import { Select } from '../shared/Select.tsx';

const CURRENCY_CODES = Intl.supportedValuesOf('currency').filter(isCurrencyCode);

/** The open collection's reporting currency. It lists those of its prices first, and needs no rates to be read. */
export function CurrencyPicker() {
  const { id, currency, currencies } = useCollection();
  if (currency === null) return null;
  const own = currencies.flatMap(({ code }) => code ?? []);
  return (
    <span className="row">
      <Select
        bare
        label="Reporting currency"
        value={currency}
        options={[...new Set([...own, 'EUR', 'USD', 'GBP', ...CURRENCY_CODES])]}
        onChange={(code) =>
          code && attempt('The currency was not changed', () => store.setCurrency(id, code))
        }
      />
      {own.some((code) => code !== currency) && <Link to="/rates">Exchange rates</Link>}
    </span>
  );
}
