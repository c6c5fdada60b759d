const EXAMPLES = [
  ['price / area', 'Arithmetic, exact for money'],
  ['round(100 * (1 - price / regular_price))', 'Also floor, ceil, abs, min and max'],
  [`if(rooms >= 3 and city == 'Kraków', 'yes', 'no')`, 'A condition'],
  ['price + (shipping ?? 0)', 'A value for where a field is empty'],
  [`join(' ', brand, upper(model))`, 'Also lower, left, right, part, replace and contains'],
  [String.raw`number(capture(name, '(\d+) ?GB'))`, 'A part of a text, by a pattern'],
  ['days_between(posted, expires)', 'Also date, year, month, day, weekday and add_days'],
  ['deal_price(price, promotion)', 'What one piece costs with the deal'],
  ['price / pack_size(name)', 'The price of one pack_unit(name)'],
  [`price - lookup('costs', sku, 'cost')`, 'From a table of your own, by its first column'],
  [`lookup_keyword('categories', name, 'category')`, 'By the longest keyword in the name'],
];

export function FormulaHelp() {
  return (
    <details className="formula-help">
      <summary>Examples</summary>
      <dl>
        {EXAMPLES.map(([formula, meaning]) => (
          <div key={formula}>
            <dt>
              <code>{formula}</code>
            </dt>
            <dd className="muted">{meaning}</dd>
          </div>
        ))}
      </dl>
    </details>
  );
}
