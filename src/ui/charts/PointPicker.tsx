import {
  type KeyboardEvent,
  type MouseEvent,
  type ReactNode,
  useLayoutEffect,
  useRef,
  useState,
} from 'react';
import { type ChartPoint, pointAfterKey, pointNear } from './chart-points.ts';

const GAP = 14;

interface Props<Datum> {
  label: string;
  points: ChartPoint<Datum>[];
  onPick: ((datum: Datum) => void) | undefined;
  pickLabel: string;
  children: ReactNode;
}

/** Shows the value of the point under the mouse, or of one chosen by a click, a tap or the keyboard. */
export function PointPicker<Datum>({ label, points, onPick, pickLabel, children }: Props<Datum>) {
  const [state, setState] = useState<{ point: ChartPoint<Datum> | undefined; isChosen?: boolean }>();
  // A chart that was drawn again has other points.
  const point = state?.point && points.includes(state.point) ? state.point : undefined;
  const chosen = state?.isChosen ? point : undefined;
  const clear = () => setState(undefined);

  function pointAt({ currentTarget, clientX, clientY }: MouseEvent) {
    const { left, top } = currentTarget.getBoundingClientRect();
    return pointNear(points, clientX - left, clientY - top);
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const next = pointAfterKey(points, chosen, event.key);
    if (next) setState({ point: next, isChosen: true });
    else if (event.key === 'Escape' && point) clear();
    else if (event.key === 'Enter' && chosen) onPick?.(chosen.datum);
    else return;
    event.preventDefault();
  }

  return (
    <div
      className="chart-points"
      {...(points.length > 0 && {
        // Screen readers pass the arrow keys on only within this role.
        role: 'application',
        tabIndex: 0,
        'aria-label': `${label}. Arrow keys move through its values.`,
        onKeyDown,
        onClick: (event) => setState({ point: pointAt(event), isChosen: true }),
        onPointerMove: (event) =>
          chosen || event.pointerType === 'touch' || setState({ point: pointAt(event) }),
        onPointerLeave: () => chosen || clear(),
        onBlur: ({ currentTarget, relatedTarget }) => currentTarget.contains(relatedTarget) || clear(),
      })}
    >
      {children}
      <div aria-live="polite" aria-atomic>
        {point && (
          <Value point={point} isChosen={point === chosen}>
            {chosen && onPick && (
              <button
                type="button"
                className="link"
                tabIndex={-1}
                onClick={(event) => {
                  event.stopPropagation();
                  clear();
                  onPick(chosen.datum);
                }}
              >
                {pickLabel}
              </button>
            )}
          </Value>
        )}
      </div>
    </div>
  );
}

interface ValueProps {
  point: ChartPoint;
  isChosen: boolean;
  children: ReactNode;
}

/** Above its point where there is room, and never past the chart's sides. */
function Value({ point: { x, y, text }, isChosen, children }: ValueProps) {
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!box.current?.offsetParent) return;
    const { offsetWidth, offsetHeight, offsetParent, style } = box.current;
    const above = y - GAP - offsetHeight;
    style.left = `${Math.max(0, Math.min(x - offsetWidth / 2, offsetParent.clientWidth - offsetWidth))}px`;
    style.top = `${above >= -2 * GAP ? above : y + GAP}px`;
    if (isChosen) box.current.scrollIntoView({ block: 'nearest' });
  }, [x, y, text, isChosen]);
  return (
    <>
      <i className="chart-ring" style={{ left: x, top: y }} />
      <div ref={box} className="chart-value">
        <p>{text}</p>
        {children}
      </div>
    </>
  );
}
