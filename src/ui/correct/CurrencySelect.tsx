import { Select } from '../shared/Select.tsx';

interface Props {
  /** Those that the sign can stand for. With none, any currency. */
  codes: readonly string[];
  value: string | undefined;
  onChange(code: string | undefined): void;
}

const names = new Intl.DisplayNames(undefined, { type: 'currency' });

export function CurrencySelect({ codes, value, onChange }: Props) {
  const options = (codes.length > 0 ? codes : Intl.supportedValuesOf('currency')).map(
    (code) => [code, `${code}, ${names.of(code)}`] as const,
  );
  return (
    <div className="price-currency">
      <Select
        label="Currency"
        none={value ? undefined : 'Not stated'}
        value={value}
        options={options}
        onChange={onChange}
      />
    </div>
  );
}
