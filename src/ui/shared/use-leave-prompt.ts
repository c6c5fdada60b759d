import { useEffect } from 'react';

/** Has the browser ask before the tab is closed. */
export function useLeavePrompt(isOn: boolean): void {
  useEffect(() => {
    if (!isOn) return;
    const prompt = (event: BeforeUnloadEvent) => event.preventDefault();
    addEventListener('beforeunload', prompt);
    return () => removeEventListener('beforeunload', prompt);
  }, [isOn]);
}
