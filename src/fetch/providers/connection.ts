import type { Account, AccountId } from '../../core/fetching/providers.ts';
import { type Answer, type Call, decodeBody, exchange } from './http.ts';
import { cleanKey } from './keys.ts';
import type { Network, Refusal } from './provider.ts';
import { limitRefusal, OFFLINE, unreachable } from './refusals.ts';
import { hasRelay, RELAY_PATH, unwrapped, verdictOf } from './relayed.ts';
import { baseOf, SERVICES } from './services.ts';

/** A call that brought no answer from the service. */
export interface Unanswered extends Refusal {
  /** The request may have reached the service. */
  mayBeBilled?: boolean;
}

const NO_RELAY: Refusal = {
  failure: 'provider error',
  note: 'There is no relay at this address: only the `larder` command has one. Start it, or turn the relay off.',
  isFatal: true,
};

/** A connection to one service: direct, to the account's own endpoint, or through the relay. */
export class Connection {
  readonly name: string;
  readonly key: string | undefined;
  readonly #base: string;
  readonly #canRelay: boolean;
  readonly #isRelayed: boolean;
  #hasAnswered = false;

  constructor(
    private readonly id: AccountId,
    account: Account,
    private readonly network: Network,
  ) {
    const service = SERVICES[id];
    const endpoint = account.endpoint?.trim();
    const base = endpoint ? baseOf(endpoint, service) : service.origin;
    this.name = service.name;
    this.key = cleanKey(service.name, account.key);
    // The relay would take the key to the service's own address, which is not the one it was given for.
    this.#canRelay = base === service.origin;
    this.#isRelayed = this.#canRelay && !!account.relay && !!network.app;
    this.#base = (this.#isRelayed ? new URL(RELAY_PATH + id, network.app).href : base) + service.root;
  }

  get isCrossOrigin(): boolean {
    return !!this.network.app && !this.#isRelayed;
  }

  get bearer(): Record<string, string> {
    return this.key ? { Authorization: `Bearer ${this.key}` } : {};
  }

  /** `path` follows the service's root. Rejects only when the call's signal aborts. */
  async call(path: string, call: Call): Promise<Answer | Unanswered> {
    if (this.network.isOffline?.()) return OFFLINE;
    // Asked first and without the key, which a static host must never see.
    if (this.#isRelayed && !this.#hasAnswered && !(await hasRelay(this.network, call.signal)))
      return NO_RELAY;
    const answer = await exchange(this.network.fetch, this.#base + path, {
      ...call,
      redirect: 'manual',
      // Under `no-referrer` a browser may withhold the Origin that the relay checks.
      ...(this.#isRelayed && { referrerPolicy: 'same-origin' }),
    });
    if ('exceeded' in answer)
      return { ...limitRefusal(this.name, answer.exceeded, call.limits), mayBeBilled: true };
    if ('error' in answer) return this.#failed(answer.error);
    this.#hasAnswered = true;
    return this.#isRelayed ? this.#fromRelay(answer) : answer;
  }

  #fromRelay(answer: Answer): Answer | Unanswered {
    const verdict = verdictOf(answer);
    if (verdict === 'forwarded') return unwrapped(answer);
    if (verdict === 'unreachable') return this.#failed(decodeBody(answer));
    return verdict ? { ...NO_RELAY, note: decodeBody(answer) } : NO_RELAY;
  }

  /** A browser gives no reason for a failure. But if the service has answered before, the cause is not CORS. */
  #failed(error: unknown): Unanswered {
    const mayBeBilled = !failedToConnect(error);
    // The device may have gone offline while the request was on its way.
    if (this.network.isOffline?.()) return { ...OFFLINE, mayBeBilled };
    if (!this.isCrossOrigin || this.#hasAnswered) return { ...unreachable(this.name, error), mayBeBilled };
    const note = [
      `The browser was refused by ${this.name}, probably for CORS, or else could not reach it.`,
      ...(this.id === 'sparkproxy' ? ["SparkProxy's CORS is unconfirmed."] : []),
      this.#canRelay
        ? 'Turn on the relay of the `larder` command, or fetch with `larder run`.'
        : "Check its address. The relay goes only to the provider's own, but `larder run` can fetch from any.",
    ].join(' ');
    return { failure: 'provider error', note, isFatal: true, mayBeBilled };
  }
}

/** Only Node says so. */
function failedToConnect(error: unknown): boolean {
  const { code } = Object(Object(error).cause);
  return ['ECONNREFUSED', 'ENOTFOUND', 'EAI_AGAIN', 'ENETUNREACH', 'UND_ERR_CONNECT_TIMEOUT'].includes(code);
}
