import { FolderOpen, Upload } from 'lucide-react';
import { type InputHTMLAttributes, type ReactNode, useRef } from 'react';
import { pickedFiles } from './dropped-files.ts';
import { useImport } from './use-import.ts';

export function PickFiles({ label = 'Import files' }: { label?: string }) {
  return (
    <Picker className="button primary" input={{ multiple: true }}>
      <Upload /> {label}
    </Picker>
  );
}

export function PickFolder() {
  return (
    <Picker className="button" input={{ webkitdirectory: '' }}>
      <FolderOpen /> Choose a folder
    </Picker>
  );
}

interface Props {
  className: string;
  input: InputHTMLAttributes<HTMLInputElement>;
  /** By default the files are imported. */
  onPick?(files: File[]): void;
  children: ReactNode;
}

export function Picker({ className, input, onPick, children }: Props) {
  const picker = useRef<HTMLInputElement>(null);
  const startImport = useImport();
  return (
    <>
      <button type="button" className={className} onClick={() => picker.current?.click()}>
        {children}
      </button>
      <input
        {...input}
        ref={picker}
        type="file"
        hidden
        onChange={({ target }) => {
          (onPick ?? startImport)(pickedFiles(target.files));
          // Otherwise choosing the same file again would do nothing.
          target.value = '';
        }}
      />
    </>
  );
}
