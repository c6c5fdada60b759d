import './Dialog.css';
import { type ReactNode, useEffect, useId, useRef } from 'react';
import { Form } from './Form.tsx';

interface Props {
  title: string;
  size?: 'medium' | 'wide';
  onCancel(): void;
  /** In place of closing, for a dialog that has something to lose. */
  onEscape?: (() => void) | undefined;
  /** Called by a submit button among the actions, and not again while a promise that it returns is pending. */
  onSubmit?(): unknown;
  actions: ReactNode;
  children: ReactNode;
}

export function Dialog({ title, size, onCancel, onEscape, onSubmit = onCancel, actions, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useEffect(() => {
    const opener = document.activeElement;
    dialog.current?.showModal();
    dialog.current?.querySelector<HTMLElement>('[data-autofocus]')?.focus();
    return () => {
      if (opener instanceof HTMLElement) opener.focus();
    };
  }, []);

  return (
    <dialog
      ref={dialog}
      className={size}
      aria-labelledby={titleId}
      onClose={onCancel}
      onKeyDown={(event) => {
        if (event.key !== 'Escape' || !onEscape) return;
        event.preventDefault();
        onEscape();
      }}
    >
      <Form onSubmit={onSubmit}>
        <h2 id={titleId}>{title}</h2>
        <div className="dialog-body">{children}</div>
        <footer>{actions}</footer>
      </Form>
    </dialog>
  );
}

export function CancelButton({ onClick }: { onClick(): void }) {
  return (
    <button type="button" className="button" onClick={onClick}>
      Cancel
    </button>
  );
}

export function CloseButton({ children = 'Close' }: { children?: string }) {
  return (
    <button type="submit" className="button primary" data-autofocus>
      {children}
    </button>
  );
}
