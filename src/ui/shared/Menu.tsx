import { type ReactNode, useRef } from 'react';

interface Props {
  label: ReactNode;
  /** The accessible name, where the label is only an icon. */
  title?: string;
  actions: { label: string; danger?: boolean; run(): void }[];
}

export function Menu({ label, title, actions }: Props) {
  const menu = useRef<HTMLDetailsElement>(null);
  const close = () => {
    menu.current?.removeAttribute('open');
    menu.current?.querySelector('summary')?.focus();
  };
  return (
    <details
      ref={menu}
      className="menu"
      onBlur={({ currentTarget, relatedTarget }) =>
        currentTarget.contains(relatedTarget) || currentTarget.removeAttribute('open')
      }
      onKeyDown={({ key }) => key === 'Escape' && close()}
    >
      <summary className="button" aria-label={title} title={title}>
        {label}
      </summary>
      <div tabIndex={-1}>
        {actions.map(({ label, danger, run }) => (
          <button
            key={label}
            type="button"
            className={danger ? 'rise' : undefined}
            onClick={() => {
              close();
              run();
            }}
          >
            {label}
          </button>
        ))}
      </div>
    </details>
  );
}
