import { type RefObject, useEffect, useLayoutEffect, useRef } from 'react';

interface Place {
  top: number;
  left: number;
  /** The `aria-rowindex` of the row whose link was followed. */
  row: string | null;
}

const places = new Map<string, Place>();

/** Gives a table the place at which one with its key was left, and takes it to its top when its order changes. */
export function usePlace(scroller: RefObject<HTMLElement | null>, key?: string, order?: string) {
  const latest = useRef({ key, order });
  const rowToFocus = useRef<string | null>(null);

  useLayoutEffect(() => {
    const element = scroller.current;
    if (!element) return;
    const place = places.get(latest.current.key ?? '');
    if (place) element.scrollTo(place);
    rowToFocus.current = place?.row ?? null;
    let row: string | null = null;
    // Safari gives a link no focus when it is clicked.
    const noteRow = ({ target }: Event) => {
      row = (target as Element).closest('a')?.closest('tr')?.ariaRowIndex ?? null;
    };
    element.addEventListener('click', noteRow);
    return () => {
      element.removeEventListener('click', noteRow);
      const { key } = latest.current;
      if (key) places.set(key, { top: element.scrollTop, left: element.scrollLeft, row });
    };
  }, [scroller]);

  useEffect(() => {
    const element = scroller.current;
    if (order !== latest.current.order) {
      element?.scrollTo({ top: 0 });
      rowToFocus.current = null;
    }
    latest.current = { key, order };
    // The row may take a few renders to load.
    const link =
      rowToFocus.current && element?.querySelector<HTMLElement>(`[aria-rowindex="${rowToFocus.current}"] a`);
    if (!link) return;
    rowToFocus.current = null;
    if (document.activeElement === document.body) link.focus({ preventScroll: true });
  });
}
