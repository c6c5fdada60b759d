import { type Ref, useMemo } from 'react';
import type { SqlTable } from '../../core/sql/schema.ts';
import { CodeEditor, type CodeEditorHandle } from '../shared/CodeEditor.tsx';
import { useLatest } from '../shared/use-latest.ts';
import { sqlExtensions } from './editor-setup.ts';

interface Props {
  ref: Ref<CodeEditorHandle>;
  text: string;
  tables: SqlTable[];
  onChange(text: string): void;
  onRun(text: string): void;
}

export function SqlEditor({ tables, onRun, ...props }: Props) {
  const run = useLatest(onRun);
  const language = useMemo(() => sqlExtensions(tables, (text) => run()(text)), [tables, run]);
  return <CodeEditor {...props} label="SQL query" className="sql-editor" language={language} />;
}
