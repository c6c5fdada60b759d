import { hostOf } from '../clean/url.ts';
import { itemIdOf } from '../hashing.ts';
import { pageOf } from './attempt.ts';

/** The id that a watched link's item has or will have, unless the link joins an item that is there already. */
export const linkItemId = (url: string) => itemIdOf(hostOf(url) ?? '', pageOf(url));
