/** The app's side of the routes that the `larder` command has under `/command/`. */
import { COMMAND_HEADER, COMMAND_PATH } from '../../core/command-protocol.ts';
import { LarderError } from '../../core/errors.ts';
import type { FetchingStore } from '../../store/api/fetching.ts';

export class CommandStoppedError extends LarderError {
  constructor() {
    super('The `larder` command is stopped. Start it again.');
  }
}

export class CommandRefusedError extends LarderError {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

export interface CommandRequest {
  query?: Record<string, string>;
  /** A Blob is sent as it is, and anything else as JSON. */
  body?: unknown;
  signal?: AbortSignal;
  /** In place of the secret. */
  code?: string;
}

/** Such as `POST page`. */
type RouteName = `${'GET' | 'POST' | 'PUT' | 'DELETE'} ${string}`;

/** Its calls reject with `CommandStoppedError` or `CommandRefusedError`. */
export class CommandClient {
  constructor(
    private readonly settings: FetchingStore['settings'],
    private readonly appUrl: string,
    private readonly send: typeof fetch = (input, init) => fetch(input, init),
  ) {}

  async hasSecret(): Promise<boolean> {
    return (await this.settings.get('commandSecret')) !== undefined;
  }

  async json<Result>(route: RouteName, request?: CommandRequest): Promise<Result> {
    return JSON.parse(await (await this.blob(route, request)).text());
  }

  async blob(route: RouteName, { query, body, signal, code }: CommandRequest = {}): Promise<Blob> {
    const [method, name] = route.split(' ');
    const url = new URL(COMMAND_PATH + name, this.appUrl);
    url.search = String(new URLSearchParams(query));
    const stopped = (): never => {
      signal?.throwIfAborted();
      throw new CommandStoppedError();
    };
    const response = await this.send(url.href, {
      method,
      headers: { Authorization: `Bearer ${code ?? (await this.settings.get('commandSecret')) ?? ''}` },
      body: body === undefined || body instanceof Blob ? body : JSON.stringify(body),
      signal,
      credentials: 'omit',
      cache: 'no-store',
      redirect: 'error',
    }).catch(stopped);
    const content = await response.blob().catch(stopped);
    if (!response.headers.has(COMMAND_HEADER)) stopped();
    if (!response.ok) throw new CommandRefusedError(response.status, JSON.parse(await content.text()).error);
    return content;
  }

  /** Asks without the secret, and for something that any host has. The service worker leaves HEAD alone. */
  async isServing(): Promise<boolean> {
    if (!['localhost', '127.0.0.1', '[::1]'].includes(new URL(this.appUrl).hostname)) return false;
    const response = await this.send(this.appUrl, { method: 'HEAD', cache: 'no-store' }).catch(() => {});
    return response?.headers.has(COMMAND_HEADER) === true;
  }
}
