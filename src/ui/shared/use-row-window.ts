import { type RefObject, useLayoutEffect, useState } from 'react';

/** Firefox allows no element taller than 17 million pixels, and Chromium twice that, less on a dense screen. */
const MAX_HEIGHT = 8_000_000;
const SPARE_ROWS = 10;

/**
 * Which rows of a long list are in view, and where. A list too tall for the browser scrolls in proportion.
 * The virtual-list libraries stop at that limit, and keep an entry for each of a million rows.
 */
export function useRowWindow(scroller: RefObject<HTMLElement | null>, rowCount: number, rowHeight: number) {
  const [view, setView] = useState({ top: 0, height: 0 });
  useLayoutEffect(() => {
    const element = scroller.current;
    if (!element) return;
    const measure = () => setView({ top: element.scrollTop, height: element.clientHeight });
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    element.addEventListener('scroll', measure);
    measure();
    return () => {
      observer.disconnect();
      element.removeEventListener('scroll', measure);
    };
  }, [scroller]);

  const fullHeight = rowCount * rowHeight;
  const height = Math.min(fullHeight, MAX_HEIGHT);
  const skipped = (fullHeight - height) * Math.min(1, view.top / Math.max(1, height - view.height));
  const first = Math.max(0, Math.floor((view.top + skipped) / rowHeight) - SPARE_ROWS);
  const end = Math.min(rowCount, first + Math.ceil(view.height / rowHeight) + 2 * SPARE_ROWS);
  return {
    height,
    visible: Array.from({ length: Math.max(0, end - first) }, (_, offset) => first + offset),
    topOf: (index: number) => Math.round(index * rowHeight - skipped),
  };
}
