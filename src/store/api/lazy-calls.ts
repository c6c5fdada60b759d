import { explained } from '../platform/faults.ts';

/** One call that stands for a whole set of them, so that none of their code is loaded until one is made. */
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
      throw explained(error, title);
    }
  };
}
