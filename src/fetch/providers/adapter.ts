import type { Answer, Call } from './http.ts';
import type { PageRequest, Reply } from './provider.ts';

/** All that is particular to one provider's API. */
export interface Adapter {
  ask(request: PageRequest): { path: string } & Pick<Call, 'method' | 'headers' | 'body'>;
  /** `expectedCost` is for a page whose reply does not tell its cost. */
  read(answer: Answer, request: PageRequest, expectedCost: number): Reply;
}

/** How long a provider may work on a page. */
export const PAGE_SECONDS = 90;

export const postJson = (headers: Record<string, string>, body: object) => ({
  method: 'POST',
  headers: { ...headers, 'Content-Type': 'application/json' },
  body: JSON.stringify(body),
});
