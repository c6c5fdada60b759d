import { unescape as percentDecoded } from 'node:querystring';
import { type Alert, alertIdOf, describeAlert, describeTrigger } from '../core/alerts/alert.ts';
import { LarderError } from '../core/errors.ts';
import { WEBHOOK_FORMATS, type WebhookFormat } from '../core/pairing-protocol.ts';
import { SHELF_PRICE } from '../core/recipe/followed.ts';
import { decimalOf, moneyOf, plainText } from '../core/values.ts';
import { absolute } from '../core/web/page.ts';
import { counted } from '../core/wording.ts';
import { UsageError } from './command.ts';

const TIMEOUT_MS = 30_000;
/** Discord takes 2,000 characters, and ntfy 4,096 bytes. */
const MESSAGE_BYTES = 1800;
const LINE_LENGTH = 250;
const TITLE_LENGTH = 120;
const SUPPRESS_EMBEDS = 4;

const TEST_TEXT = 'This is a test from Larder. Alerts will arrive here.';
const WARNING_TEXT =
  'Larder’s checks keep failing, so prices may not be watched. Its Background screen says why.';

/** What is to be sent, as data and as text. */
interface Message {
  data(): object;
  text(escaped: (text: string) => string): string;
}

type Shape = (message: Message) => { type: string; body: string };

const spell = (price: string) => plainText(price, 'money');
/** Half a character would have the message refused, at every run. */
const clipped = (text: string, length: number) => [...text].slice(0, length).join('');
/** Chat apps make a link of whatever looks like an address. An invisible character within one prevents that. */
const unlinked = (text: string) =>
  text.replace(/(?<=\p{L}):(?=\S)|(?<=[\p{L}\d])\.(?=\p{L}{2})|(?<=\d\.\d+)\.(?=\d)/gu, '$&\u200b');
const json = (value: object) => ({ type: 'application/json', body: JSON.stringify(value) });

/** Scraped text is escaped in each, so that it can neither ping anyone nor pose as a link. */
const SHAPES: Record<WebhookFormat, Shape> = {
  json: ({ data }) => json(data()),
  slack: (message) => {
    const escaped = (text: string) =>
      text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
    return json({
      text: message.text(escaped),
      mrkdwn: false,
      parse: 'none',
      unfurl_links: false,
      unfurl_media: false,
    });
  },
  discord: (message) => {
    const escaped = (text: string) => text.replace(/[\\*_~`|[\]<>#@]/g, '\\$&');
    return json({
      content: message.text(escaped),
      allowed_mentions: { parse: [] },
      flags: SUPPRESS_EMBEDS,
    });
  },
  ntfy: (message) => ({
    type: 'text/plain; charset=utf-8',
    body: message.text((text) => text),
  }),
};

const USUAL_HOSTS = { slack: /(^|\.)slack\.com$/, discord: /(^|\.)discord(app)?\.com$/, ntfy: /^ntfy\./ };

export interface Webhook {
  (collection: string, alerts: Alert[]): Promise<void>;
  test(): Promise<void>;
  /** Says that the command cannot do its checks. */
  warn(): Promise<void>;
  host: string;
  format: WebhookFormat;
}

/** The address is a secret, so no error shows more of it than its host. */
export function webhookOf(address: string, format?: string): Webhook {
  if (!absolute(address)) throw new UsageError('The webhook is not an http or https address.');
  const url = new URL(address);
  const name =
    format?.toLowerCase() ??
    Object.entries(USUAL_HOSTS).find(([, host]) => host.test(url.hostname))?.[0] ??
    'json';
  const chosen = WEBHOOK_FORMATS.find((known) => known === name);
  if (!chosen)
    throw new UsageError(`There is no webhook format "${format}". Use ${WEBHOOK_FORMATS.join(', ')}.`);
  // Without this, Discord answers before it has accepted the message, and does not say if it then drops it.
  if (chosen === 'discord') url.searchParams.set('wait', 'true');
  const login = Buffer.from(percentDecoded(`${url.username}:${url.password}`)).toString('base64');
  const authorization = (url.username || url.password) && { Authorization: `Basic ${login}` };
  Object.assign(url, { username: '', password: '' });

  const post = async (message: Message) => {
    const { type, body } = SHAPES[chosen](message);
    const headers = { 'Content-Type': type, ...authorization };
    // A redirect would turn the POST into a GET, which then seems to succeed.
    const response = await fetch(url, {
      method: 'POST',
      headers,
      body,
      redirect: 'manual',
      signal: AbortSignal.timeout(TIMEOUT_MS),
    }).catch((error) => {
      throw new LarderError(
        `The webhook at ${url.host} could not be reached (${error.cause?.code ?? error.name}).`,
      );
    });
    await response.body?.cancel();
    if (!response.ok) throw new LarderError(`The webhook at ${url.host} answered ${response.status}.`);
  };
  const send = (collection: string, alerts: Alert[]) =>
    post({
      data: () => ({ collection, alerts: alerts.map(plainAlert) }),
      text: (escaped) => messageOf(collection, alerts, escaped),
    });
  const test = () =>
    post({ data: () => ({ collection: 'Larder', alerts: [], test: TEST_TEXT }), text: () => TEST_TEXT });
  const warn = () =>
    post({
      data: () => ({ collection: 'Larder', alerts: [], warning: WARNING_TEXT }),
      text: () => WARNING_TEXT,
    });
  return Object.assign(send, { test, warn, host: url.host, format: chosen });
}

function plainAlert(alert: Alert) {
  const { trigger, time, source, item, details, rival } = alert;
  const [price, oldPrice] = [moneyOf(alert.price), moneyOf(alert.oldPrice)];
  const rivalPrice = moneyOf(rival?.price ?? null);
  return {
    id: alertIdOf(alert),
    kind: trigger.kind,
    rule: describeTrigger(trigger, spell, alert.field),
    text: describeAlert(alert, spell),
    time: new Date(time).toISOString(),
    source,
    item: item ?? null,
    price: price && decimalOf(price.units),
    old_price: oldPrice && decimalOf(oldPrice.units),
    currency: price?.currency ?? null,
    field: price && (alert.field ?? SHELF_PRICE),
    unit: alert.unit ?? null,
    details: details ?? [],
    ...(alert.link && { link: alert.link }),
    ...(rival &&
      rivalPrice && {
        rival: {
          source: rival.source,
          item_id: rival.itemId,
          price: decimalOf(rivalPrice.units),
          currency: rivalPrice.currency,
        },
      }),
  };
}

/** One message, with as many alerts as fit. */
function messageOf(collection: string, alerts: Alert[], escaped: (text: string) => string): string {
  let message = escaped(`${clipped(collection, TITLE_LENGTH)}: ${counted(alerts.length, 'new alert')}`);
  for (const [index, alert] of alerts.entries()) {
    const item = alert.item && { ...alert.item, title: clipped(alert.item.title, TITLE_LENGTH) };
    const line = `\n${escaped(unlinked(clipped(describeAlert({ ...alert, item }, spell), LINE_LENGTH)))}`;
    if (Buffer.byteLength(message + line) > MESSAGE_BYTES)
      return `${message}\n…and ${alerts.length - index} more, in Larder's inbox.`;
    message += line;
  }
  return message;
}
