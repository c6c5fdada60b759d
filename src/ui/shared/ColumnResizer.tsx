import { useRef, useState } from 'react';

const KEY_STEPS: Record<string, number> = { ArrowLeft: -20, ArrowRight: 20 };
const WIDEST = 2000;

interface Props {
  name: string;
  width: number;
  /** With no width, the column fits its content again. */
  onResize(width?: number): void;
}

/** The edge of a column's heading. Drag it or press the arrow keys; a double click or Enter resets it. */
export function ColumnResizer({ name, width, onResize }: Props) {
  const columnStart = useRef(0);
  const resize = (to: number) => onResize(Math.min(WIDEST, Math.round(to)));
  return (
    <hr
      tabIndex={0}
      title={`Resize ${name}`}
      aria-orientation="vertical"
      aria-valuenow={width}
      aria-valuemax={Math.max(width, WIDEST)}
      onPointerDown={({ currentTarget, pointerId, clientX }) => {
        currentTarget.setPointerCapture(pointerId);
        columnStart.current = clientX - width;
      }}
      onPointerMove={({ currentTarget, pointerId, clientX }) =>
        currentTarget.hasPointerCapture(pointerId) && resize(clientX - columnStart.current)
      }
      onDoubleClick={() => onResize()}
      onKeyDown={(event) => {
        const step = KEY_STEPS[event.key];
        if (!step && event.key !== 'Enter') return;
        event.preventDefault();
        if (step) resize(width + step);
        else onResize();
      }}
    />
  );
}

/** The widths that the user gave a table's columns. They suit one screen, so they stay in this browser. */
export function useChosenWidths(table: string) {
  const key = `column widths: ${table}`;
  const [state, setState] = useState(() => ({ key, widths: load(key) }));
  const widths = state.key === key ? state.widths : load(key);
  function choose(id: string, width?: number) {
    const next = new Map(widths);
    if (width === undefined) next.delete(id);
    else next.set(id, width);
    setState({ key, widths: next });
    try {
      localStorage.setItem(key, JSON.stringify([...next]));
    } catch {
      // Where storage is refused, the width lasts as long as the table is shown.
    }
  }
  return [widths, choose] as const;
}

function load(key: string): ReadonlyMap<string, number> {
  try {
    return new Map(JSON.parse(localStorage.getItem(key) ?? '[]'));
  } catch {
    return new Map();
  }
}
