import { textContent } from 'domutils';
import type { Page } from './page.ts';
import { visibleText } from './visible-text.ts';

/** A blocking page has little text. A page with more text or links has content of its own, whatever else it loads. */
const MAX_WALL_TEXT = 2500;
const MAX_WALL_LINKS = 15;
const MAX_BARE_TEXT = 200;

const anyOf = (...patterns: string[]) => new RegExp(patterns.join('|'), 'i');

const CONTENT = '[itemtype*="schema.org/Product" i], meta[property$="price:amount"]';

/** Parts that vendors put on their challenge pages, and not on the pages that they guard. */
const CHALLENGE = [
  '#challenge-form, #challenge-running, #challenge-error-text, #cf-challenge-running, .cf-browser-verification',
  'iframe[src*="captcha-delivery.com"], script[src*="captcha-delivery.com"]',
  '#px-captcha, script[src*="captcha.px-cdn.net"]',
  '#sec-if-cpt-container, #sec-cpt-if',
  'form[action*="validateCaptcha"]',
].join();
const CHALLENGE_SCRIPT = /\b_cf_chl_opt\b|\bgokuProps\b/;
const IMPERVA = '[src*="_Incapsula_Resource"]';
const WIDGET =
  ':is(.g-recaptcha, .h-captcha, .cf-turnstile):not([data-size=invisible]), :is(iframe, img)[src*="captcha" i]';
const FORM_FIELD =
  'textarea:not([name*="captcha"]), input[type=email], input[type=password], input[name*=mail i]';

const CHALLENGE_TITLE = anyOf(
  '^(?:just a moment|one more step|robot check|robot or human|human verification|bot verification)\\W*$',
  '^(?:captcha|are you (?:a )?(?:human|robot)|pardon our interruption)\\W*$',
);
const CHALLENGE_WORDS = anyOf(
  "(?:verify|verifying|confirm|prove|make sure)(?: that)? you(?: are|['’]re) (?:a human|human|not a (?:ro)?bot)",
  'are you a (?:robot|human)|checking your browser|complete the (?:security check|captcha)|unusual traffic',
);
const DENIAL_TITLE = anyOf(
  '^(?:error )?(?:403\\W*)?(?:forbidden|access denied|request (?:rejected|blocked))(?: \\|.*)?\\W?$',
  '^access to this page has been denied',
);
const DENIAL_WORDS = anyOf(
  "you have been blocked|you don['’]t have permission to access|incapsula incident id",
  'the requested url was rejected|the owner of this website .{0,100}has banned|^error code: 10\\d\\d$',
  'to discuss automated access to amazon data|request blocked\\. we can|sucuri website firewall',
);

/** Whether a page is a challenge or a denial, served in place of the one that was asked for. */
export function obstacleOn(page: Page): 'captcha' | 'blocked' | undefined {
  const has = (selector: string) => page.select(selector).length > 0;
  const text = visibleText(page.document);
  if (text.length > MAX_WALL_TEXT || page.select('a[href]').length > MAX_WALL_LINKS) return undefined;
  const scripts = page.select('script').map(textContent).join('\n');
  if (has(CONTENT) || /"@type"\s*:\s*"Product"/.test(scripts)) return undefined;

  const title = page.select('title').slice(0, 1).map(visibleText).join();
  // DataDome serves a ban in the same frame as a puzzle.
  if (/'t':\s*'bv'/.test(scripts) && has(CHALLENGE)) return 'blocked';
  if (has(CHALLENGE) || CHALLENGE_SCRIPT.test(scripts) || CHALLENGE_TITLE.test(title)) return 'captcha';
  // In any language, a page with only a widget, a line of text and no links is a blocking page.
  const isBare = text.length < MAX_BARE_TEXT && !/\d/.test(text) && !has('a[href]');
  if (has(WIDGET) && !has(FORM_FIELD) && (isBare || CHALLENGE_WORDS.test(`${title} ${text}`)))
    return 'captcha';
  const isDenied = has(`iframe${IMPERVA}`) || (text === '' && title === '' && has(`script${IMPERVA}`));
  return isDenied || DENIAL_TITLE.test(title) || DENIAL_WORDS.test(text) ? 'blocked' : undefined;
}
