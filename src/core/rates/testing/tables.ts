export const dayAt = (date) => Date.parse(date) / 86_400_000;

const USUAL = {
  USD: 1.25,
  JPY: 160.125,
  GBP: 0.8,
  CHF: 0.95,
  DKK: 7.46,
  SEK: 11.5,
  NOK: 11.75,
  CZK: 25,
  HUF: 390,
  PLN: 4.3,
  AUD: 1.6,
  CAD: 1.5,
  IDR: 17000.5,
};

/** A header, and a row for each date with these rates in place of the usual ones. */
export const rowsOf = (byDate) => [
  ['Date', ...Object.keys(USUAL)],
  ...Object.entries(byDate).map(([date, rates]) => [date, ...Object.values({ ...USUAL, ...rates })]),
];

/** The bank ends each line with a separator. */
export const tableOf = (rows, separator = ',') =>
  rows.map((cells) => `${[...cells, ''].join(separator)}\n`).join('');

export const ratesFile = (byDate, name = 'download.csv') => new File([tableOf(rowsOf(byDate))], name);
