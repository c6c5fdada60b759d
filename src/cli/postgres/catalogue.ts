import type { ClientBase } from 'pg';
import { catalogueFrom } from '../../core/matching/products.ts';
import { agreeingParts, type Described, isBrandField, isNameField } from '../../core/matching/wrong-gtins.ts';
import { gtinOf } from '../../core/offers/gtin.ts';
import type { Rates } from '../../core/rates/rates.ts';
import { quoted } from '../../core/sql/quoted.ts';
import { storedColumns } from './schema.ts';

type Row = Described & { source: string; gtin: string | null };

/** What the stored items say, of those with a GTIN and those that are `named`. */
export async function readCatalogue(client: ClientBase, collection: string, named: string[], rates: Rates) {
  const columns = await storedColumns(client, 'items');
  const textsOf = (isWanted: (field: string) => boolean) =>
    `ARRAY[${columns.flatMap(({ name, type }) => (type === 'text' && isWanted(name) ? `coalesce(${quoted(name)}, '')` : []))}]::text[]`;
  const gtin = columns.some(({ name }) => name === 'gtin') ? 'gtin' : 'NULL';
  const isWanted = `collection = $1 AND (${gtin} IS NOT NULL OR item_id IN (SELECT unnest($2::text[])))`;
  const pricesIn = async (table: string) =>
    (await storedColumns(client, table)).some(
      ({ name, type }) => name === 'price' && type.startsWith('numeric'),
    )
      ? `SELECT item_id, price, price_currency FROM ${table} WHERE collection = $1 AND price > 0`
      : 'SELECT NULL::text AS item_id, NULL::numeric AS price, NULL::text AS price_currency';
  // The amounts are in the units of `Money`, so that they round as in the app.
  const { rows } = await client.query<Row>(
    `WITH ranges AS (
       SELECT item_id, price_currency AS currency, ARRAY[min(price), max(price)] AS ends
       FROM (${await pricesIn('items')} UNION ALL ${await pricesIn('history')}) AS seen
       WHERE item_id IN (SELECT item_id FROM items WHERE ${isWanted}) GROUP BY 1, 2
     ), priced AS (
       SELECT item_id, json_agg(json_build_object('amount', amount * 10000, 'currency', currency)) AS seen
       FROM (SELECT item_id, currency, unnest(ends) AS amount FROM ranges) AS ends GROUP BY 1
     )
     SELECT item_id AS id, source, ${gtin}::text AS gtin, coalesce(priced.seen, '[]') AS prices,
       ${textsOf(isNameField)} AS names, ${textsOf(isBrandField)} AS brands
     FROM items LEFT JOIN priced USING (item_id) WHERE ${isWanted}`,
    [collection, named],
  );
  return catalogueFrom(
    rows.map((row) => ({ ...row, gtin: gtinOf(row.gtin) })),
    (sharing) => agreeingParts(sharing, rates),
  );
}
