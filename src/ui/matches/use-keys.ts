import { useEffect, useEffectEvent } from 'react';

/** Letters and arrows that act anywhere on the screen but in a field, under a dialog or on a control that uses them. A held key acts once. */
export function useKeys(actions: Record<string, (() => unknown) | undefined>): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const isElsewhere =
      (event.target as Element).closest?.('input, select, textarea') ||
      document.querySelector('dialog[open]');
    // On a keyboard with no Latin letters, a key's place stands for its letter.
    const key = (/^[!-~]+$/.test(event.key) ? event.key : event.code.replace('Key', '')).toLowerCase();
    const action = actions[event.ctrlKey || event.metaKey ? `mod+${key}` : key];
    if (!action || isElsewhere || event.defaultPrevented || event.altKey || event.shiftKey) return;
    event.preventDefault();
    if (!event.repeat) action();
  });
  useEffect(() => {
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, []);
}
