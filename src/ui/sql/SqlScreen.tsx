import './SqlScreen.css';
import { LoaderCircle, Play } from 'lucide-react';
import { useEffect, useMemo, useRef, useState } from 'react';
import { useLocation } from 'react-router';
import { analyse } from '../../client/analytics.ts';
import type { ChartSpec } from '../../core/journal/entries.ts';
import type { ExportFormat } from '../../core/sql/results.ts';
import { tablesInSql } from '../../core/sql/schema.ts';
import { countOf, formatNumber } from '../../display/format.ts';
import type { CodeEditorHandle } from '../shared/CodeEditor.tsx';
import { useCollection } from '../shared/data.ts';
import { Empty } from '../shared/Empty.tsx';
import { ExportMenu } from '../shared/ExportMenu.tsx';
import { useUrlState } from '../shared/url-state.ts';
import { Answer } from './Answer.tsx';
import { SqlEditor } from './SqlEditor.tsx';
import { SqlSidebar } from './SqlSidebar.tsx';
import { askToSave } from './save-query.ts';
import { chartParams } from './sql-link.ts';
import { useSql } from './use-sql.ts';

/** What was last typed in each collection, so that a look at another screen does not lose it. */
const drafts = new Map<string, string>();

export function SqlScreen() {
  const collection = useCollection();
  const { id, name, columns } = collection;
  const [{ q }, update] = useUrlState<'q'>();
  const [text, setText] = useState(q ?? drafts.get(id) ?? 'SELECT * FROM items');
  const editor = useRef<CodeEditorHandle>(null);
  const tables = useMemo(() => tablesInSql(columns, collection.lookups), [columns, collection.lookups]);
  const { run, cancel, answer, error, cancelled, isRunning, shownSql, isStale } = useSql(collection);

  function edit(sql: string) {
    drafts.set(id, sql);
    setText(sql);
  }
  function pick(sql: string, chart?: ChartSpec) {
    editor.current?.replaceText(sql);
    update({ q: sql, ...chartParams(chart) });
    run(sql);
  }
  function execute(sql: string) {
    update({ q: sql });
    run(sql);
  }
  /** An export runs its query afresh, so the screen does too where it would show something else. */
  function exportShown(format: ExportFormat, signal: AbortSignal) {
    const sql = shownSql ?? text;
    if (shownSql === undefined || isStale) execute(sql);
    return analyse((engine) => engine.exportQuery(id, sql, format), signal);
  }

  const { state } = useLocation();
  const linkedSql = state?.run === true ? q : undefined;
  useEffect(() => {
    if (linkedSql === undefined) return;
    editor.current?.replaceText(linkedSql);
    run(linkedSql);
  }, [linkedSql, run]);

  return (
    <div className="screen sql-screen">
      <div className="sql-console">
        <SqlEditor ref={editor} text={text} tables={tables} onChange={edit} onRun={execute} />
        <div className="row">
          {isRunning ? (
            <button type="button" className="button" onClick={cancel}>
              <LoaderCircle className="spin" /> Cancel
            </button>
          ) : (
            <button type="button" className="button primary" title="Ctrl+Enter" onClick={() => execute(text)}>
              <Play /> Run
            </button>
          )}
          <button type="button" className="button" onClick={() => askToSave(collection, text)}>
            Save
          </button>
          <span className="muted push" role="status">
            {cancelled && 'Cancelled'}
            {answer?.result.truncated && 'Export gives every row. Showing the first '}
            {answer &&
              `${countOf(answer.result.rows.length, 'row')} · ${formatNumber(answer.milliseconds)} ms`}
          </span>
          <ExportMenu name={`${name} query`} build={exportShown} />
        </div>
        {error && (
          <pre className="notice error" role="alert">
            {error.message}
          </pre>
        )}
        {answer && (isStale || answer.sql !== text) && (
          <p className="muted">
            {isStale
              ? 'The data has changed since this result.'
              : 'This is the result of the last query run, which Export saves.'}{' '}
            Run brings it up to date.
          </p>
        )}
        {answer && <Answer sql={answer.sql} result={answer.result} />}
        {!answer && !error && !isRunning && (
          <Empty title="Run a query, or pick an example">
            <p>This is DuckDB's SQL, on a copy of the collection. No query can change your data.</p>
          </Empty>
        )}
      </div>
      <SqlSidebar tables={tables} onPick={pick} />
    </div>
  );
}
