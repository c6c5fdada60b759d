import type { Answer, Call } from './http.ts';
import type { PageRequest, Reply } from './provider.ts';

/** All that is particular to one provider's API. */
export interface Adapter {
  ask(request: PageRequest): {
    path: string;
    /** How long the provider may work on it, if not `PAGE_SECONDS`. */
    seconds?: number;
  } & Pick<Call, 'method' | 'headers' | 'body'>;
  read(answer: Answer, request: PageRequest): Reply;
}

/** How long a provider may work on a page. */
export const PAGE_SECONDS = 90;

export const postJson = (headers: Record<string, string>, body: object) => ({
  method: 'POST',
  headers: { ...headers, 'Content-Type': 'application/json' },
  body: JSON.stringify(body),
});
