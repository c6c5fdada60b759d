import robotsParser from 'robots-parser';
import { type Answer, isSuccess } from './http.ts';
import type { Refusal, Robots } from './provider.ts';

export const ROBOT_NAME = 'Larder';

/** RFC 9309 asks that this much be read. */
const MOST_BYTES = 500 * 1024;
const LONGEST_DELAY_SECONDS = 3600;

/**
 * What a site allows, by its answer for robots.txt. As in RFC 9309, a missing file allows all, and an error nothing.
 */
export function robotsOf(address: string, answer: Answer | Refusal): Robots {
  if ('failure' in answer) return unread(answer);
  if (answer.status >= 500)
    return unread({
      failure: 'provider error',
      note: `The site answered ${answer.status} for robots.txt, and nothing is fetched until that can be read.`,
    });
  const text = isSuccess(answer.status) ? new TextDecoder().decode(answer.bytes.subarray(0, MOST_BYTES)) : '';
  const rules = robotsParser(address, withOneSpelling(text));
  const delaySeconds = rules.getCrawlDelay(ROBOT_NAME) ?? 0;
  if (delaySeconds > LONGEST_DELAY_SECONDS)
    return closed({ failure: 'blocked', note: "The site's robots.txt asks for over an hour between pages." });
  const forbidden: Refusal = {
    failure: 'blocked',
    note: "The site's robots.txt forbids this page.",
    cause: 'robots.txt',
    isFinal: true,
  };
  return {
    delaySeconds,
    refusalOf(url) {
      const { origin, pathname, search } = new URL(url);
      const path = withOneSpelling(pathname + search).replace(/[*$]/g, escaped);
      return rules.isAllowed(origin + path, ROBOT_NAME) ? undefined : forbidden;
    },
  };
}

const escaped = (character: string) => `%${character.charCodeAt(0).toString(16).toUpperCase()}`;

/** RFC 9309 compares `[` with `%5B`, and `%7E` with `~`, as equal. The parser compares them as they are spelled. */
function withOneSpelling(text: string): string {
  return text
    .replace(/%([2-7][\da-f])/gi, (spelled, code) => {
      const character = String.fromCharCode(Number.parseInt(code, 16));
      return /[\w.~-]/.test(character) ? character : spelled;
    })
    .replace(/[[\]|^`{}\\']/g, escaped);
}

/** Final, since the file is not asked for twice in a run. */
const closed = (refusal: Refusal): Robots => ({
  delaySeconds: 0,
  refusalOf: () => ({ ...refusal, isFinal: true }),
});

const unread = (refusal: Refusal): Robots => ({ ...closed(refusal), isUnread: true });
