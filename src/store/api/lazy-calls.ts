import { toUserError } from '../platform/errors.ts';

/** A load that failed is tried again at the next call. */
export function loadedOnce<Loaded>(load: () => Promise<Loaded>): () => Promise<Loaded> {
  let loading: Promise<Loaded> | undefined;
  return () => {
    loading ??= load().catch((error) => {
      loading = undefined;
      throw error;
    });
    return loading;
  };
}

/** Routes a set of calls through one function, so that their code loads only when the first is made. */
export function lazyCalls<Calls extends object>(title: string, load: () => Promise<Calls>) {
  const loaded = loadedOnce(load);
  return async (name: keyof Calls, args: unknown[]): Promise<unknown> => {
    try {
      return await ((await loaded())[name] as (...given: unknown[]) => unknown)(...args);
    } catch (error) {
      throw toUserError(error, title);
    }
  };
}
