/** The labels of the two fields that matching uses beside the name. */
import { says, wordsBeyond } from './labels.ts';

export const namesBrand = (label: string) =>
  says(label, 'brand') && wordsBeyond(label, 'brand', 'product', 'name').length === 0;

export const namesMpn = (label: string) =>
  says(label, 'mpn') && wordsBeyond(label, 'mpn', 'product', 'brand').length === 0;
