import { toUserError } from '../platform/errors.ts';

/** Routes a set of calls through one function, so that their code loads only when the first is made. */
export function lazyCalls<Calls extends object>(title: string, load: () => Promise<Calls>) {
  let loading: Promise<Calls> | undefined;
  return async (name: keyof Calls, args: unknown[]): Promise<unknown> => {
    try {
      loading ??= load().catch((error) => {
        loading = undefined;
        throw error;
      });
      return await ((await loading)[name] as (...given: unknown[]) => unknown)(...args);
    } catch (error) {
      throw toUserError(error, title);
    }
  };
}
