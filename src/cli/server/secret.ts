import { createHash, createHmac, randomBytes, timingSafeEqual } from 'node:crypto';
import { LarderError, messageOf } from '../../core/errors.ts';
import type { PrivateFolder } from './private-folder.ts';

const SECRET_FILE = 'secret';
const USED_CODES_FILE = 'used-links.json';
const SECRET_FORM = /^[\w-]{43}$/;
const CODE_LIFE_MS = 3_600_000;

const digestOf = (text: string) => createHash('sha256').update(text).digest();
const areSame = (a: string, b: string) => timingSafeEqual(digestOf(a), digestOf(b));

export class NoSecretError extends LarderError {}

/** What a page must know to use the command, and the single-use codes that it is traded for. */
export class Secret {
  #reading: Promise<string> | undefined;

  constructor(private readonly folder: PrivateFolder) {}

  async matches(given: string): Promise<boolean> {
    return areSame(given, await this.#value());
  }

  /** Signed and not stored, so that one process can make a code for another. */
  async newCode(port: number): Promise<string> {
    const expiry = (Date.now() + CODE_LIFE_MS).toString(36);
    return signed(await this.#value(), port, `${expiry}-${randomBytes(4).toString('hex')}`);
  }

  /** The secret, for a code that is genuine, unexpired and unused. */
  async trade(code: string, port: number): Promise<string | undefined> {
    const secret = await this.#value();
    const id = code.slice(0, code.lastIndexOf('-'));
    if (!areSame(code, signed(secret, port, id)) || hasExpired(id)) return undefined;
    let isUsed = false;
    await this.folder.updateJson(USED_CODES_FILE, (used) => {
      isUsed = id in used;
      return Object.fromEntries(
        [...Object.keys(used), id].flatMap((one) => (hasExpired(one) ? [] : [[one, true]])),
      );
    });
    return isUsed ? undefined : secret;
  }

  /** Read for each request, so that deleting the file disconnects every browser at once. */
  #value(): Promise<string> {
    this.#reading ??= this.#readOrMake()
      .catch((error) => {
        throw new NoSecretError(
          `The command cannot keep its secret in ${this.folder.path} (${messageOf(error)}). ` +
            'Put that right, or set LARDER_HOME to a folder of your own.',
        );
      })
      .finally(() => {
        this.#reading = undefined;
      });
    return this.#reading;
  }

  async #readOrMake(): Promise<string> {
    const found = await this.folder.read(SECRET_FILE);
    if (found && !found.wasExposed && SECRET_FORM.test(found.text)) return found.text;
    await this.folder[found ? 'write' : 'create'](SECRET_FILE, randomBytes(32).toString('base64url'));
    const made = await this.folder.read(SECRET_FILE);
    if (!made || made.wasExposed) throw new LarderError('its files cannot be closed to other users');
    return made.text;
  }
}

const signed = (secret: string, port: number, id: string) =>
  `${id}-${createHmac('sha256', secret).update(`${port} ${id}`).digest('hex').slice(0, 32)}`;

/** An id starts with its expiry. */
const hasExpired = (id: string) => !(Number.parseInt(id, 36) > Date.now());
