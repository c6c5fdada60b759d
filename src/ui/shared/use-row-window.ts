import { type RefObject, useLayoutEffect, useState } from 'react';

/** Firefox allows no element taller than 17 million pixels, and Chromium twice that, less on a dense screen. */
const MAX_HEIGHT = 8_000_000;
const SPARE_ROWS = 10;

/**
 * Which rows of a long list are in view, and where. A list too tall for the browser scrolls in proportion.
 * The virtual-list libraries stop at that limit, and keep an entry for each of a million rows.
 */
export function useRowWindow(scroller: RefObject<HTMLElement | null>, rowCount: number, rowHeight: number) {
  const [view, setView] = useState({ top: 0, height: 0, rowHeight, isAtEnd: false });
  const heightWith = (each: number) => Math.min(rowCount * each, MAX_HEIGHT);
  const height = heightWith(rowHeight);
  // When rows change their height, the same ones stay in view.
  const hasRescaled = view.rowHeight !== rowHeight;
  const top = hasRescaled && view.isAtEnd ? height : view.top * (height / heightWith(view.rowHeight) || 1);
  useLayoutEffect(() => {
    if (hasRescaled && rowCount > 0) scroller.current?.scrollTo({ top });
  });
  useLayoutEffect(() => {
    const element = scroller.current;
    if (!element) return;
    const measure = () => {
      const { scrollTop: top, clientHeight: height, scrollHeight } = element;
      setView({ top, height, rowHeight, isAtEnd: top > 0 && top + height > scrollHeight - 1 });
    };
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    element.addEventListener('scroll', measure);
    measure();
    return () => {
      observer.disconnect();
      element.removeEventListener('scroll', measure);
    };
  }, [scroller, rowHeight]);

  const skipped = (rowCount * rowHeight - height) * Math.min(1, top / Math.max(1, height - view.height));
  const inView = Math.min(top, Math.max(0, height - view.height));
  const first = Math.max(0, Math.floor((inView + skipped) / rowHeight) - SPARE_ROWS);
  return {
    height,
    first,
    end: Math.min(rowCount, first + Math.ceil(view.height / rowHeight) + 2 * SPARE_ROWS),
    topOf: (index: number) => Math.round(index * rowHeight - skipped),
  };
}
