import type { Parent, Shape } from './shape.ts';

/** A few words for the preview. */
export function describeShape(shape: Shape): string {
  switch (shape.kind) {
    case 'column-per-date': {
      const { name } = shape.parent;
      return (name === undefined ? 'a column per date' : oneItem(name)) + leftOut(shape.parent);
    }
    case 'price-list':
      return `a list of dated prices in each record, under ${shape.list.join('.')}${leftOut(shape.parent)}`;
    case 'date-per-block':
      return `one date for each block of rows, under ${shape.time}`;
    case 'one-item':
      return oneItem(shape.name);
    case 'price-per-name':
      return shape.time === undefined ? 'a price for each name' : 'a column per item';
  }
}

const oneItem = (name: string) => `the dates and prices of one item, "${name}"`;

/** With no current price, there is no record for the present to hold these fields. */
function leftOut({ price, present }: Parent): string {
  if (price || present.length === 0) return '';
  return `, leaving out ${present.map((keys) => keys.join('.')).join(', ')}`;
}
