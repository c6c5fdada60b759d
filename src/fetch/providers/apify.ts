import * as z from 'zod/mini';
import { LarderError } from '../../core/errors.ts';
import type { Account } from '../../core/fetching/providers.ts';
import { Connection } from './connection.ts';
import { type Answer, decodeBody, isSuccess, jsonOf, type Limits, numberIn } from './http.ts';
import { hiddenInContent, hiddenInNote } from './keys.ts';
import type { Network, Refusal } from './provider.ts';
import { providerRefusal } from './refusals.ts';

const PAGE_ITEMS = 1000;
const LIMITS: Limits = { seconds: 300, megabytes: 250 };
const BACK_OFF_MS = [500, 1000, 2000, 4000, 8000, 16_000];

const datasetSchema = z.object({
  data: z.object({ id: z.string().check(z.regex(/^[\w-]+$/)), modifiedAt: z.iso.datetime({ offset: true }) }),
});

interface PullOptions {
  signal: AbortSignal;
  onProgress?(items: number, total: number): void;
}

/** A dataset as a JSONL file. Its name and time are the dataset's, so pulling it twice imports it once. */
export async function pullApifyDataset(
  idOrUrl: string,
  account: Account,
  network: Network,
  { signal, onProgress }: PullOptions,
): Promise<File> {
  const connection = new Connection('apify', account, network);
  const get = (path: string) => getPatiently(connection, `/datasets/${path}`, network, signal);
  const dataset = datasetSchema.safeParse(jsonOf(await get(datasetIdOf(idOrUrl)))).data?.data;
  if (!dataset) throw new LarderError('Apify answered with something that is not a dataset.');

  const pages: Blob[] = [];
  for (let offset = 0, total = 1; offset < total; ) {
    const page = await get(`${dataset.id}/items?format=jsonl&offset=${offset}&limit=${PAGE_ITEMS}`);
    total = totalOf(page);
    if (total === 0) throw new LarderError('That Apify dataset is empty.');
    // Not by the Count header, which is unreliable.
    offset += Math.min(PAGE_ITEMS, numberIn(page, 'X-Apify-Pagination-Limit') || PAGE_ITEMS);
    pages.push(linesOf(page, connection.key));
    onProgress?.(Math.min(offset, total), total);
  }
  return new File(pages, `apify-${dataset.id}.jsonl`, { lastModified: Date.parse(dataset.modifiedAt) });
}

/** The error does not repeat the text, since an address from Apify's console often holds a token. */
function datasetIdOf(idOrUrl: string): string {
  const text = idOrUrl.trim();
  const id = URL.canParse(text)
    ? /\/datasets\/([^/]+)/.exec(new URL(text).pathname)?.[1]
    : text.replace('/', '~');
  if (id && /^[\w~][\w.~-]*$/.test(id)) return id;
  throw new LarderError('That is not an Apify dataset. Give its id, its username~name, or its address.');
}

async function getPatiently(
  connection: Connection,
  path: string,
  network: Network,
  signal: AbortSignal,
): Promise<Answer> {
  for (let tries = 0; ; tries++) {
    const answer = await connection.call(path, { headers: connection.bearer, limits: LIMITS, signal });
    if ('status' in answer && isSuccess(answer.status)) return answer;
    const { note, isFatal, isFinal } = 'status' in answer ? refusalOf(answer) : answer;
    const pause = BACK_OFF_MS[tries];
    if (isFatal || isFinal || !pause) throw new LarderError(hiddenInNote(connection.key, note));
    await network.wait(pause, signal);
  }
}

function refusalOf(answer: Answer): Refusal {
  const refusal = providerRefusal('Apify', answer);
  if (![401, 403, 404].includes(answer.status)) return refusal;
  const cause =
    answer.status === 404 ? 'has no such dataset, or it has expired' : 'refused access to the dataset';
  return { ...refusal, note: `Apify ${cause}. Check the id, and add or check the token if it is private.` };
}

function totalOf(page: Answer): number {
  const total = numberIn(page, 'X-Apify-Pagination-Total');
  if (total === undefined) throw new LarderError('Apify did not say how many items the dataset has.');
  return total;
}

/** The page's own bytes, unless an Actor has written the token into them, and a line break at the end. */
function linesOf(page: Answer, key: string | undefined): Blob {
  const text = decodeBody(page);
  const safe = hiddenInContent(key, text);
  return new Blob([safe === text ? page.bytes : safe, text === '' || text.endsWith('\n') ? '' : '\n']);
}
