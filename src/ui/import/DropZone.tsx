import './import.css';
import { useEffect, useEffectEvent, useState } from 'react';
import { droppedFiles } from './dropped-files.ts';
import { useImport } from './use-import.ts';

let taker: { label: string; take(files: File[]): void } | undefined;

/** While the calling screen is open, dropped files go to it and are not imported. */
export function useDrops(label: string, onDrop: (files: File[]) => void): void {
  const take = useEffectEvent(onDrop);
  useEffect(() => {
    taker = { label, take };
    return () => {
      taker = undefined;
    };
  }, [label]);
}

/** Makes the whole page take dropped files. */
export function DropZone() {
  const [dragging, setDragging] = useState(false);
  const startImport = useImport();

  useEffect(() => {
    const listening = new AbortController();
    const onFiles = (
      type: 'dragover' | 'dragleave' | 'drop',
      handle: (transfer: DataTransfer, event: DragEvent) => void,
    ) =>
      window.addEventListener(
        type,
        (event) => {
          if (!event.dataTransfer?.types.includes('Files')) return;
          event.preventDefault();
          // The SQL editor would otherwise paste a dropped file as well.
          event.stopPropagation();
          handle(event.dataTransfer, event);
        },
        { signal: listening.signal, capture: true },
      );
    // A drag can end with neither event, if the element under it goes meanwhile.
    window.addEventListener('pointerdown', () => setDragging(false), { signal: listening.signal });
    onFiles('dragover', () => setDragging(true));
    onFiles('dragleave', (_, { relatedTarget }) => setDragging(relatedTarget !== null));
    onFiles('drop', (transfer) => {
      setDragging(false);
      if (taker) droppedFiles(transfer).then(taker.take);
      else startImport(droppedFiles(transfer));
    });
    return () => listening.abort();
  }, [startImport]);

  // The overlay takes the drop itself: a drop on an element that a loading screen has just replaced would be lost.
  return dragging && <div className="drop-zone">{taker?.label ?? 'Drop to import'}</div>;
}
