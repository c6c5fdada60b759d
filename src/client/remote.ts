export type Remote<Calls> = {
  [Name in keyof Calls]: Calls[Name] extends (...args: infer Args) => infer Result
    ? (...args: Args) => Promise<Awaited<Result>>
    : never;
};

/** A set of calls that are all made through one function. */
export const remoteCalls = <Calls>(call: (name: keyof Calls, args: unknown[]) => Promise<unknown>) =>
  new Proxy({} as Remote<Calls>, {
    get:
      (_, name) =>
      (...args: unknown[]) =>
        call(name as keyof Calls, args),
  });
