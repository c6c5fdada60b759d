import { expect, test } from 'vitest';
import { obstacleOn } from './obstacles.ts';
import { Page } from './page.ts';
import { HERE, product, script } from './testing/pages.ts';

const dataDome = (kind) =>
  `<script>var dd={'t':'${kind}'}</script><script src="//ct.captcha-delivery.com/c.js"></script>`;
const widget = '<div class="g-recaptcha"></div>';

test.each([
  ['captcha', '<title>Just a moment...</title>'],
  ['captcha', '<title>Un instant…</title><script>window._cf_chl_opt={}</script>'],
  ['captcha', dataDome('fe')],
  ['captcha', '<title>Access to this page has been denied</title><div id="px-captcha"></div>'],
  ['captcha', '<form action="/errors/validateCaptcha"><input name="field-keywords"></form>'],
  ['captcha', '<title>Pardon Our Interruption</title>'],
  ['captcha', `<p>Please verify you are a human. Case 81.</p>${widget}<a href="/help">Help</a>`],
  ['captcha', '<p>Bitte bestätigen</p><div class="h-captcha"></div>'],
  ['blocked', dataDome('bv')],
  ['blocked', '<title>Attention Required! | Cloudflare</title><h1>Sorry, you have been blocked</h1>'],
  ['blocked', '<TITLE>Access Denied</TITLE>Reference #18.2d'],
  ['blocked', '<iframe src="/_Incapsula_Resource?x=1">Request unsuccessful.</iframe>'],
  ['blocked', '<title>403 Forbidden</title>'],
  [undefined, '<h1>Kettle</h1><script src="https://www.google.com/recaptcha/api.js"></script>'],
  [undefined, '<h1>Kettle</h1><script src="/cdn-cgi/challenge-platform/scripts/jsd/main.js"></script>'],
  [undefined, '<h1>Kettle</h1><script src="/_Incapsula_Resource?x=1"></script>'],
  [undefined, `<h1>Kettle</h1><form><input type="email">Confirm you are not a robot${widget}</form>`],
  [undefined, `<h1>Kettle</h1>$20${widget}`],
  [undefined, `<title>Access Denied</title>${script(product('Access Denied', 9))}`],
  [undefined, `<p>${'What to do when you have been blocked. '.repeat(100)}</p>`],
  [undefined, ''],
])('%s: case %#', (obstacle, html) => expect(obstacleOn(new Page(html, HERE))).toBe(obstacle));
