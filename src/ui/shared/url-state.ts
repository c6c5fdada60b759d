import { useSearchParams } from 'react-router';

/** A screen's settings, kept in its URL so that the view can be bookmarked and returned to. */
export function useUrlState<Name extends string>() {
  const [params, setParams] = useSearchParams();
  const state = Object.fromEntries(params) as Partial<Record<Name, string>>;
  const update = (changes: Partial<Record<Name, string>>) => {
    const entries = Object.entries<string | undefined>({ ...state, ...changes });
    setParams(
      entries.flatMap(([name, value]): [string, string][] => (value ? [[name, value]] : [])),
      { replace: true },
    );
  };
  return [state, update] as const;
}
