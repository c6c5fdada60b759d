import './watch.css';
import { useQuery } from '@tanstack/react-query';
import { Eye, Link2 } from 'lucide-react';
import { useEffect } from 'react';
import type { CollectionView } from '../../core/views.ts';
import { useObservable } from '../shared/data.ts';
import { draft, edited } from './draft.ts';
import { HostNote } from './HostNote.tsx';

/** The box for links. Its rows and all that fetches load with the first text. */
export function LinkBox({ collection }: { collection?: CollectionView }) {
  const { text, typing } = useObservable(draft);
  const hasText = text.trim() !== '';
  const { data: code } = useQuery({
    queryKey: ['screen', 'PastedLinks'],
    queryFn: () => import('./PastedLinks.tsx'),
    enabled: hasText,
    gcTime: Infinity,
    throwOnError: true,
  });
  useEffect(() => {
    addEventListener('paste', takeStrayPaste);
    return () => removeEventListener('paste', takeStrayPaste);
  }, []);
  const idle = (
    <div className="row">
      <p className="muted">
        Larder shows each product and its price, and stores nothing until you choose Watch.
      </p>
      <button type="button" className="button primary push" disabled>
        <Eye /> Watch
      </button>
    </div>
  );
  return (
    <section className="card link-box">
      <h2>
        <Link2 /> Paste a link to watch its price
      </h2>
      <textarea
        aria-label="Links to watch"
        placeholder="Links to products or category pages, one or several"
        rows={2}
        inputMode="url"
        autoCapitalize="off"
        autoCorrect="off"
        spellCheck={false}
        value={text}
        onChange={({ target, nativeEvent }) =>
          draft.set(edited(target.value, target.selectionEnd, nativeEvent as InputEvent))
        }
        onKeyDown={({ key, currentTarget }) => {
          // Enter finishes an address that was mended in its middle, and does not cut it in two.
          const caret = currentTarget.selectionStart;
          if (key === 'Enter' && typing && caret >= typing[0] && caret < typing[1])
            currentTarget.setSelectionRange(typing[1], typing[1]);
        }}
      />
      {hasText && code ? <code.PastedLinks collection={collection} idle={idle} /> : idle}
      <HostNote />
    </section>
  );
}

/** A link that is pasted with no field in focus is meant for the box. */
function takeStrayPaste({ target, clipboardData }: ClipboardEvent): void {
  const pasted = clipboardData?.getData('text/plain') ?? '';
  const isInField = target instanceof Element && target.closest('input, textarea, dialog, [contenteditable]');
  if (!isInField && /https?:\/\/|www\./i.test(pasted))
    draft.set({ text: `${`${draft.get().text.trimEnd()}\n${pasted}`.trim()}\n` });
}
