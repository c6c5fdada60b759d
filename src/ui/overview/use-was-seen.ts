import { type RefObject, useEffect, useState } from 'react';

/** Whether the element has been scrolled to. It is true from the start, unless it is to wait. */
export function useWasSeen(element: RefObject<HTMLElement | null>, waits: boolean): boolean {
  const [wasSeen, setSeen] = useState(!waits);
  useEffect(() => {
    if (wasSeen || !element.current) return;
    const observer = new IntersectionObserver((entries) =>
      setSeen(entries.some((one) => one.isIntersecting)),
    );
    observer.observe(element.current);
    return () => observer.disconnect();
  }, [wasSeen, element]);
  return wasSeen;
}
