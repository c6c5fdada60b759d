import { useQuery } from '@tanstack/react-query';
import { store } from '../../client/store.ts';
import type { LinePointer } from '../../core/views.ts';
import { ask } from './ask.tsx';
import { CloseButton, Dialog } from './Dialog.tsx';
import { useCollection } from './data.ts';

const LONGEST_SHOWN = 100_000;

export function RawLineLink({ pointer }: { pointer: LinePointer }) {
  const { id } = useCollection();
  const { fileName, line } = pointer;
  // Line 0 stands for the file as a whole.
  if (line === 0) return fileName;
  return (
    <button
      type="button"
      className="link raw-line-link"
      title={`Open line ${line} of ${fileName}`}
      onClick={() =>
        ask((close) => <RawLineDialog collectionId={id} pointer={pointer} close={() => close()} />)
      }
    >
      <span>{fileName}</span>:{line}
    </button>
  );
}

function RawLineDialog({
  collectionId,
  pointer,
  close,
}: {
  collectionId: string;
  pointer: LinePointer;
  close(): void;
}) {
  const { importId, fileName, line } = pointer;
  const { data, error } = useQuery({
    queryKey: ['raw-line', importId, line],
    queryFn: () => store.rawLine(collectionId, importId, line),
  });
  return (
    <Dialog title={`Line ${line} of ${fileName}`} size="medium" onCancel={close} actions={<CloseButton />}>
      {error ? (
        <p className="notice error" role="alert">
          {error.message}
        </p>
      ) : (
        <pre>{data?.slice(0, LONGEST_SHOWN) ?? 'Reading…'}</pre>
      )}
      {data && data.length > LONGEST_SHOWN && (
        <p className="muted">This is the start. Download the file to see it all.</p>
      )}
    </Dialog>
  );
}
