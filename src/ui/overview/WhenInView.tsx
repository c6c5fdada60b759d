import { useEffect, useRef, useState } from 'react';
import { Card, type CardProps } from './Card.tsx';

/** Stands in for a card until it is scrolled to, so that its queries do not hold up the first screenful. */
export function WhenInView({ children, ...card }: Pick<CardProps, 'title' | 'layout' | 'children'>) {
  const standIn = useRef<HTMLElement>(null);
  const [wasSeen, setSeen] = useState(false);
  useEffect(() => {
    if (wasSeen || !standIn.current) return;
    const observer = new IntersectionObserver((entries) =>
      setSeen(entries.some((one) => one.isIntersecting)),
    );
    observer.observe(standIn.current);
    return () => observer.disconnect();
  }, [wasSeen]);
  if (wasSeen) return children;
  return (
    <Card {...card} ref={standIn}>
      <p className="muted panel-note">Working it out…</p>
    </Card>
  );
}
