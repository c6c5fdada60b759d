/** A value that can be watched, in the shape that React's `useSyncExternalStore` takes. */
export interface Observable<Value> {
  get(): Value;
  subscribe(listener: () => void): () => void;
}

export function observable<Value>(initial: Value): Observable<Value> & { set(value: Value): void } {
  let current = initial;
  const listeners = new Set<() => void>();
  return {
    get: () => current,
    set(value) {
      current = value;
      for (const listener of listeners) listener();
    },
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
  };
}
