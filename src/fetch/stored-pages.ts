/** Which stored pages may stand in for a fetch. All of them can be extracted again. */
import type { Attempt } from '../core/fetching/attempt.ts';
import { freshFor } from '../core/fetching/due.ts';
import type { Fetcher } from '../core/fetching/fetcher.ts';
import type { PageReading } from '../core/fetching/read-page.ts';
import type { Replies, StoredReply } from '../store/api/fetching.ts';
import type { Content } from './providers/provider.ts';

/** Ends the form of a page on which the rules found too little. Other rules may do better. */
const UNREAD = '-unread';
/** The form of a page that was blank, or was not the one asked for. */
const FAILED = 'failed';

export const isOfPage = ({ form }: StoredReply) => form !== FAILED;

export class StoredPages {
  constructor(
    private readonly replies: Replies<Content>,
    private readonly fetcher: Fetcher,
  ) {}

  /** The newest page, if it is fresh and can answer this fetcher. `isRead` is whether some rules have worked on it. */
  fresh(url: string, after = 0): (StoredReply & { isRead: boolean }) | undefined {
    const forms = ['rendered', ...(this.fetcher.render ? [] : ['plain'])];
    const reply = this.replies
      .of(url)
      .find(
        ({ at, form }) =>
          at >= after && Date.now() - at < freshFor(this.fetcher) && forms.includes(form.replace(UNREAD, '')),
      );
    return reply && { ...reply, isRead: !reply.form.endsWith(UNREAD) };
  }

  /** Undefined once it has expired. */
  async read({ url, at }: Pick<Attempt, 'url' | 'at'>): Promise<Content | undefined> {
    const reply = this.replies.of(url).find((one) => one.at === at);
    const content = reply && (await this.replies.read(reply));
    // Format 1 kept, for some pages, only the fields that the provider had taken from them.
    return content && 'html' in content ? content : undefined;
  }

  async keep(content: Content, { attempt, isUsable }: PageReading): Promise<void> {
    const { url, at, outcome } = attempt;
    const kind = this.fetcher.render ? 'rendered' : 'plain';
    const form = outcome === 'ok' ? kind : isUsable ? kind + UNREAD : FAILED;
    await this.replies.keep(url, { at, form }, content, this.fetcher.keepDays);
  }
}
