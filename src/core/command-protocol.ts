/** What the app and the `larder` command that serves it agree on. */

export const COMMAND_PATH = 'command/';

/** On every reply of the command, and so on none of a static host. */
export const COMMAND_HEADER = 'Larder-Command';

/** `none` is a static host. `connected` means that this browser has the command's secret. */
export type CommandState = 'none' | 'not connected' | 'connected' | 'not running';

export interface CommandStatus {
  state: CommandState;
  /** Why no browser can connect, if the command has no secret. */
  problem?: string;
}

/** The status of a reply to a request that lacks the secret. */
export const NOT_CONNECTED = 401;
/** The status of every reply of a command that could not make a secret. */
export const NO_SECRET = 503;

/** Browsers keep data per origin, so the port never changes by itself: on another one the larder is empty. */
export const DEFAULT_PORT = 5273;
