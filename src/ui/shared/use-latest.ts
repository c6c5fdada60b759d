import { useCallback, useLayoutEffect, useRef } from 'react';

/** A function that never changes, and gives the value of the latest render. It is for code that lives outside React. */
export function useLatest<Value>(value: Value): () => Value {
  const latest = useRef(value);
  useLayoutEffect(() => {
    latest.current = value;
  });
  return useCallback(() => latest.current, []);
}
