import type { CommandState } from '../../core/command-protocol.ts';
import type { LinkFailure } from '../../core/fetching/watched.ts';

/** Whether another way of fetching could get the page. */
export const isRefusal = ({ outcome, cause, refusedHost }: LinkFailure) =>
  !refusedHost && cause !== 'not a page' && ['blocked', 'captcha', 'empty'].includes(outcome);

/** Whether another try would end the same way. */
export const isPermanent = ({ cause }: LinkFailure) => cause === 'robots.txt' || cause === 'not a page';

export const UNCLEAR_PRICE = 'It is not clear which is the price.';

const UNREAD_BY_BROWSER: Record<CommandState, string | undefined> = {
  none: 'This shop does not let a browser read its pages from here, or it cannot be reached.',
  'not connected': 'This shop needs the larder command, and this browser is not connected to it.',
  'not running': 'This shop needs the larder command, which is stopped.',
  connected: undefined,
};

/** Why a link gave no product, for someone who has never set up a fetcher. */
export function explain(
  { outcome, note, status, cause, refusedHost }: LinkFailure,
  command: CommandState | undefined,
): string {
  if (refusedHost)
    return `It leads to ${refusedHost}, a private address, which is fetched only if you allow it.`;
  if (cause === 'not a page') return note;
  const code = status && status >= 400 ? ` (${status})` : '';
  const needsCommand = cause === 'cors' || cause === 'no command';
  if (status === null) return (needsCommand && command && UNREAD_BY_BROWSER[command]) || note;
  switch (outcome) {
    case 'not found':
      return `The shop has no such page${code}. Check the link.`;
    case 'blocked':
    case 'captcha':
      return `The shop turns robots away${code}.`;
    case 'rate limited':
      return `The shop asks for fewer requests${code}. Wait a few minutes.`;
    case 'provider error':
    case 'timeout':
    case 'maintenance':
      return `The shop is not working at the moment${code}.`;
    case 'redirected':
      return `The link now leads to another page, so the product may be gone. ${note}`;
    case 'empty':
      return 'No product was found on this page. It may need a login, or scripts.';
    case 'rules failed':
      return UNCLEAR_PRICE;
    default:
      return note;
  }
}
