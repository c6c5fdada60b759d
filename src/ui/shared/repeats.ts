/** Makes a double click, or a repeated or held Enter, do its work once, on every screen. */

const DOUBLE_PRESS_MS = 500;
/** A column's heading is left out, since a second press reverses its order. */
const CONTROLS = 'button:not(th *), summary';

let lastAction: Event | undefined;
let lastEnter: Event | undefined;
let beganOnControl = false;

const closest = ({ target }: Event, selector: string) => (target as Element).closest?.(selector);

function ignore(event: Event): void {
  event.preventDefault();
  event.stopPropagation();
}

function onMouse(event: MouseEvent): void {
  if (event.detail === 1) beganOnControl = Boolean(closest(event, CONTROLS));
  // Wherever it lands: the first click may have closed a dialog, or moved the next row under the pointer.
  if (event.detail > 1 && beganOnControl) ignore(event);
}

function onKey(event: KeyboardEvent): void {
  const before = lastEnter;
  lastEnter = event.key === 'Enter' && closest(event, `${CONTROLS}, input`) ? event : undefined;
  if (!lastEnter || !before) return;
  const isSameAim = before.target === event.target || !(before.target as Node).isConnected;
  if (event.repeat || (isSameAim && event.timeStamp - before.timeStamp < DOUBLE_PRESS_MS)) ignore(event);
}

function onAction(event: Event): void {
  if (closest(event, 'button, form')?.hasAttribute('data-busy')) ignore(event);
  else lastAction = event;
}

export function ignoreRepeats(): void {
  const forgetEnter = () => {
    lastEnter = undefined;
  };
  addEventListener('keydown', onKey, true);
  for (const type of ['input', 'mousedown']) addEventListener(type, forgetEnter, true);
  for (const type of ['mousedown', 'click'] as const) addEventListener(type, onMouse, true);
  for (const type of ['click', 'submit']) addEventListener(type, onAction, true);
}

/** Runs `work`. The button or form whose event is being handled does nothing more until that is over. */
export async function once(work: () => unknown): Promise<void> {
  const control = lastAction?.eventPhase ? closest(lastAction, 'button, form') : undefined;
  control?.setAttribute('data-busy', '');
  try {
    await work();
  } finally {
    control?.removeAttribute('data-busy');
  }
}
