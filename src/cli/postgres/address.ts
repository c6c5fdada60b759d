/** Reads an address as libpq does: https://www.postgresql.org/docs/current/libpq-connect.html. No error repeats a value. */
import { UsageError } from '../command.ts';

export type Keywords = Record<string, string>;

const URL_FORM = /^postgres(?:ql)?:\/\/(?:([^/?]*)@)?([^/?]*)(?:\/([^?]*))?(?:\?(.*))?$/is;
const HOST_AND_PORT = /^(?:\[([^\]]+)\]|([^:[\]]*))(?::(.*))?$/s;
const KEYWORD_AND_VALUE = /\s*(\w+)\s*=\s*(?:'((?:[^'\\]|\\.)*)'|(?!')((?:[^\s\\]|\\.)*))\s*/gsy;

export function keywordsIn(address: string): Keywords {
  return Object.fromEntries(
    /^postgres(ql)?:\/\//i.test(address) ? pairsInUrl(address) : pairsInText(address),
  );
}

function pairsInUrl(address: string): string[][] {
  // An unescaped `/`, `?` or `#` would end the password early, and the rest would be taken for a host or a database.
  if (/^[^/]+\/\/[^/?#@:]*:[^/?#]*[/?#][^=]*@/.test(address))
    throw new UsageError('In --to, percent-encode any / ? or # in the password, or put it in $PGPASSWORD.');
  const [, login = '', hosts = '', dbname, query = ''] = URL_FORM.exec(address) ?? [];
  const [, user, password] = /^([^:]*):?(.*)$/s.exec(login) ?? [];
  const servers = hosts.split(',').map((host) => {
    const [whole, bracketed, plain, port = ''] = HOST_AND_PORT.exec(host) ?? [];
    if (whole === undefined) throw new UsageError('In --to, a host is not NAME, NAME:PORT or [IPv6]:PORT.');
    return { host: bracketed ?? plain, port };
  });
  const [host, port] = (['host', 'port'] as const).map((part) => servers.map((one) => one[part]).join());
  const parameters = query.split('&').flatMap((parameter) => {
    const [, keyword = '', value] = /^([^=]*)=(.*)$/s.exec(parameter) ?? [];
    if (parameter === '') return [];
    if (value === undefined) throw new UsageError('In --to, a parameter after the ? has no =.');
    return [keyword === 'ssl' && value === 'true' ? ['sslmode', 'require'] : [keyword, value]];
  });
  const parts = Object.entries({ user, password, host, port, dbname }).flatMap(([keyword, value]) =>
    value ? [[keyword, value]] : [],
  );
  try {
    return [...parts, ...parameters].map((pair) => pair.map(decodeURIComponent));
  } catch {
    throw new UsageError('In --to, a % is not followed by the code of a character. Write it as %25.');
  }
}

function pairsInText(address: string): string[][] {
  const found = [...address.matchAll(KEYWORD_AND_VALUE)];
  if (found.map(([whole]) => whole).join('') !== address)
    throw new UsageError(
      `--to takes an address that starts with postgres://, or settings such as "host=db.example dbname=prices", with any value that has a space in single quotes.`,
    );
  return found.map(([, keyword = '', quoted, plain = '']) => [
    keyword,
    (quoted ?? plain).replace(/\\(.)/gs, '$1'),
  ]);
}
