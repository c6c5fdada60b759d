/** An address may hold a password, and a webhook's path is one. Messages end up in logs and in cron's mail. */

/** With one slash too, which is what a program that tidies paths leaves. */
const ADDRESS = /:\/\/|\b(?:https?|postgres(?:ql)?):\//i;
const LOGIN = /\bpostgres(?:ql)?:\/|password\s*(?:=|%3d)|^(?:\S*:\/\/)?[^\s/\\:]*:(?!\/\/|\\)\S*@/i;
/** A webhook that was copied without its scheme. */
const CHAT_WEBHOOK = /^(?:hooks\.slack\.com|(?:\w+\.)?discord(?:app)?\.com\/api|ntfy\.[\w.-]+)\/./i;

/** Whether the text is a database's address, or holds a password. */
export const isLogin = (text: string) => LOGIN.test(text.trim());

export const mayHoldSecret = (text: string) =>
  isLogin(text) || ADDRESS.test(text) || CHAT_WEBHOOK.test(text.trim());

/** Of an address, at most its scheme and its host. */
export function shown(text: string): string {
  if (!mayHoldSecret(text)) return text;
  const [, origin = '', rest = text] =
    (!text.includes('@') && /^(https?:\/\/[\w.-]+(?::\d+)?(?:\/|$))(.*)$/is.exec(text.trim())) || [];
  return rest === '' ? text : `${origin}…`;
}

/** The message, with no more than `shown` of any of these arguments. */
export function withoutSecrets(message: string, args: readonly string[]): string {
  return args
    .map((arg) => arg.replace(/^--[\w-]+=/, '').trim())
    .filter(mayHoldSecret)
    .sort((a, b) => b.length - a.length)
    .reduce((text, secret) => text.replaceAll(secret, () => shown(secret)), message);
}
