import { describe, expect, test } from 'vitest';
import { Analytics } from './analytics.ts';
import { nodeEngines } from './testing/node-engines.ts';
import { shop } from './testing/shop.ts';

const analytics = new Analytics(await nodeEngines(), await shop());
const query = (sql, maxRows = 100) => analytics.query('shop', sql, maxRows);
const cells = async (sql) => (await query(sql)).rows;
const errorOf = (sql) => analytics.rows('shop', sql).then(String, (error) => error.message);

describe('a result', () => {
  test.each([
    ['count(*) FROM items', 3, 'number'],
    ['sum(days_listed) FROM items', 6, 'number'],
    ['sum(price) FROM items', '1018.9950', 'decimal'],
    ['round(sum(price)) FROM items', '1019', 'decimal'],
    ['-0.05', '-0.05', 'decimal'],
    ['-9007199254740991', -9007199254740991, 'number'],
    ['9007199254740992', '9007199254740992', 'number'],
    ['-170141183460469231731687303715884105727', '-170141183460469231731687303715884105727', 'number'],
    ['18446744073709551615::UBIGINT', '18446744073709551615', 'number'],
    ['7::UHUGEINT', '7', 'other'],
    ['7::BIGNUM', '7', 'other'],
    ['1 / 0', Number.POSITIVE_INFINITY, 'number'],
    ['NULL', null, 'number'],
    ['true', true, 'boolean'],
    [`chr(65279) || 'a'`, '\uFEFFa', 'text'],
    [`DATE '1969-12-31'`, '1969-12-31', 'date'],
    [`DATE '-infinity'`, '-infinity', 'date'],
    [`TIMESTAMP '1969-12-31 23:59:59.000001'`, '1969-12-31T23:59:59.000001Z', 'time'],
    [`TIMESTAMP_S '2026-01-02 03:04:05'`, '2026-01-02T03:04:05.000Z', 'time'],
    [`TIMESTAMP_NS '2026-01-02 03:04:05.123456789'`, '2026-01-02T03:04:05.123456789Z', 'time'],
    [`TIMESTAMPTZ '2026-01-02 03:00:00+02'`, '2026-01-02T01:00:00.000Z', 'time'],
    [`TIMESTAMP 'infinity'`, 'infinity', 'time'],
    [`TIME '10:20:00'`, '10:20:00', 'other'],
    [`TIME '10:20:00.50'`, '10:20:00.5', 'other'],
    [`TIMETZ '10:20:00+02'`, '10:20:00+02', 'other'],
    ['max(last_seen - first_seen) + INTERVAL 90 MINUTE FROM items', '3 days 01:30:00', 'other'],
    [`'a\\x00\\xFF'::BLOB`, 'a\\x00\\xFF', 'other'],
    [`'101'::BIT`, '101', 'other'],
    [`UUID '550e8400-e29b-41d4-a716-446655440000'`, '550e8400-e29b-41d4-a716-446655440000', 'text'],
    [`'b)'::ENUM('it''s "a"', 'b)')`, 'b)', 'text'],
    ['[[1.5], NULL, [], [NULL, 2.0]]', [['1.5'], null, [], [null, '2.0']], 'other'],
    ['[1, 2]::HUGEINT[2]', [1, 2], 'other'],
    [`{'INTERVAL)': [INTERVAL 1 DAY], e: 'a'::ENUM('a')}`, { 'INTERVAL)': ['1 day'], e: 'a' }, 'other'],
    ['histogram(source) FROM items', { 'a.example': 2, 'b.example': 1 }, 'other'],
    [`(1, 'a')`, '(1, a)', 'other'],
    ['union_value(n := 2)', '2', 'other'],
  ])('holds %s', async (expression, cell, kind) => {
    const { columns, rows } = structuredClone(await query(`SELECT ${expression}`));
    expect([rows, columns[0].kind]).toEqual([[[cell]], kind]);
  });

  test('holds the extremes of every type that DuckDB has', async () => {
    const [least, greatest, nulls] = structuredClone(await analytics.rows('shop', 'FROM test_all_types()'));
    expect(least).toMatchObject({ dec38_10: '-9999999999999999999999999999.9999999999', int_array: [] });
    expect(greatest).toMatchObject({ time: '24:00:00', small_enum: 'GOOSE' });
    expect(new Set(Object.values(nulls))).toEqual(new Set([null]));
  });

  test('keeps columns of one name apart', async () => {
    const [row] = await analytics.rows('shop', 'SELECT 1 AS a, 2 AS a, 3 AS __proto__');
    expect(Object.entries(row)).toEqual([
      ['a', 1],
      ['a_1', 2],
      ['__proto__', 3],
    ]);
  });

  test('stops at the row limit, however long the query', async () => {
    expect(await query('FROM range(1000000000000)', 2)).toMatchObject({ rows: [[0], [1]], truncated: true });
    expect((await query('FROM range(2048)', 2048)).truncated).toBe(false);
    expect((await query('FROM range(2049)', 2048)).truncated).toBe(true);
  });

  test('keeps its order over many chunks', async () => {
    const rows = await analytics.rows('shop', 'SELECT range AS n FROM range(5000) ORDER BY n DESC');
    expect(rows.map(({ n }) => n)).toEqual(Array.from({ length: 5000 }, (_, index) => 4999 - index));
  });
});

describe('a query', () => {
  test.each([
    [`SELECT CURRENT_DATE - (CURRENT_DATE - INTERVAL '30 days')::DATE`, [[30]]],
    ['SELECT now() - (now() - INTERVAL 1 DAY)', [['1 day']]],
    ['SELECT current_timestamp = localtimestamp, today() = now()::DATE', [[true, true]]],
    ['SELECT typeof(current_timestamp), typeof(current_time)', [['TIMESTAMP', 'TIME']]],
    [`SELECT count(*) FROM listings WHERE scraped_date > CURRENT_DATE - INTERVAL '900 years'`, [[6]]],
    ['SELECT to_timestamp(86400.5)::DATE', [['1970-01-02']]],
    [`SELECT DISTINCT date_trunc('month', observed_at)::DATE FROM sightings`, [['2026-03-01']]],
    [
      `SELECT price - lag(price) OVER (ORDER BY observed_at) FROM history WHERE key = 'kettle' ORDER BY observed_at`,
      [[null], ['-2.0000'], ['-2.9950']],
    ],
    ['PIVOT (SELECT source, price FROM daily) ON source USING count(price)', [[5, 1]]],
    [`-- 가격; first\nSELECT ';' /* ; */ -- last\n; ; -- done\n\u00A0`, [[';']]],
    ['(SELECT 1) UNION ALL (SELECT 2) -- no semicolon', [[1], [2]]],
  ])('may be %s', async (sql, rows) => {
    expect(await cells(sql)).toEqual(rows);
  });

  test('reads the clock in UTC, anew each time', async () => {
    await cells('SELECT now()');
    const before = Date.now();
    const [[now]] = await cells('SELECT now()');
    expect(Date.parse(now)).toBeGreaterThanOrEqual(before);
    expect(Date.parse(now)).toBeLessThanOrEqual(Date.now());
  });

  test('may summarize and explain', async () => {
    expect((await cells('SUMMARIZE sightings;')).map(([name]) => name)).toEqual(['item_id', 'observed_at']);
    expect((await cells('/* why */ explain FROM problems'))[0][1]).toContain('SEQ_SCAN');
    expect((await cells('EXPLAIN ANALYZE FROM problems'))[0][1]).toContain('Total Time');
  });

  test.each([
    'DROP TABLE items',
    'DROP VIEW items',
    'DELETE FROM stored.items',
    'WITH one AS (SELECT 1) DELETE FROM stored.items',
    'EXPLAIN ANALYZE DELETE FROM stored.items',
    'COMMIT; DELETE FROM stored.items',
    'SELECT 1; DELETE FROM stored.items',
    'CREATE TEMP TABLE items AS SELECT 1',
    'SET enable_external_access = true',
    'PRAGMA disable_optimizer',
    `ATTACH ':memory:' AS other`,
    `COPY items TO 'items.csv'`,
    'INSTALL json',
  ])('may not be %s', async (sql) => {
    await cells('FROM items');
    expect(await errorOf(sql)).toMatch(/^SQL here only reads, one query at a time/);
    expect(await cells('SELECT count(*) FROM items')).toEqual([[3]]);
  });

  test('cannot leave the brackets around it', async () => {
    const sql = 'SELECT 1); DELETE FROM stored.items; FROM (SELECT 1';
    expect(await errorOf(sql)).toMatch(/^Parser Error: syntax error at or near "\)"/);
  });

  test('leaves nothing behind', async () => {
    await cells('PIVOT items ON source');
    expect(await errorOf('FROM enable_logging()')).toContain('cannot be turned on');
    const sql = `SELECT count(*), current_setting('enable_logging')::BOOLEAN FROM duckdb_types() WHERE NOT internal`;
    expect(await cells(sql)).toEqual([[0, false]]);
  });

  test.each([
    `FROM read_csv('http://127.0.0.1:9/a.csv')`,
    `FROM read_text('package.json')`,
    `FROM glob('*')`,
  ])('cannot reach outside with %s', async (sql) => {
    expect(await errorOf(sql)).toMatch(/^Permission Error: .* disabled by configuration/);
  });
});

describe('an error', () => {
  test("points into the user's own SQL", async () => {
    expect(await errorOf('SELECT 1,\n  nme FROM items')).toMatch(
      /^Binder Error: Referenced column "nme" not found.*\n\nLINE 2: {3}nme FROM items\n {10}\^$/s,
    );
    expect(await errorOf('SELEC 1')).toBe(
      'Parser Error: syntax error at or near "SELEC"\n\nLINE 1: SELEC 1\n        ^',
    );
    expect(await errorOf('SELECT * FROM')).toBe('Parser Error: syntax error at end of input');
    expect(await errorOf(`SELECT 'open`)).toMatch(/^Parser Error: unterminated quoted string/);
    expect(await errorOf('SELECT name::INT FROM items')).toMatch(
      /^Conversion Error: .*\n\nLINE 1: SELECT name::INT FROM items\n/,
    );
  });

  test('suggests only public tables', async () => {
    await cells('FROM items');
    expect(await errorOf('FROM item')).toMatch(/^Catalog Error: .*\nDid you mean "items"\?/);
  });

  test.each([0, 5000, 300_000])('at row %i fails the whole result', async (row) => {
    const sql = `SELECT CASE WHEN range = ${row} THEN error('late') END FROM range(400000)`;
    expect(await errorOf(sql)).toBe('Invalid Input Error: late');
  });

  test.each([
    [`SELECT json_extract('{}', 'a')`, `"json_extract" needs DuckDB's json extension, which Larder does not`],
    [`SELECT now() AT TIME ZONE 'Asia/Seoul'`, `This query needs DuckDB's icu extension`],
    [`FROM read_parquet('a')`, 'can read only the tables of its collection'],
    [' -- nothing\n;', 'There is no query to run.'],
    ['', 'There is no query to run.'],
  ])('explains %j', async (sql, message) => {
    expect(await errorOf(sql)).toContain(message);
  });
});
