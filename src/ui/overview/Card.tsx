import { LoaderCircle } from 'lucide-react';
import { type ReactNode, type Ref, useId } from 'react';
import { Link } from 'react-router';
import type { ChartSpec } from '../../core/journal/entries.ts';
import type { QueryResult } from '../../core/sql/results.ts';
import { useCollection } from '../shared/data.ts';
import { sqlLink } from '../sql/sql-link.ts';
import type { Answer } from './use-answer.ts';

export interface CardProps {
  title: string;
  /** Where "Rows and SQL" leads. */
  sql?: string;
  chart?: ChartSpec;
  controls?: ReactNode;
  /** A wide card has a row to itself. */
  layout?: 'wide';
  isWorking?: boolean;
  ref?: Ref<HTMLElement>;
  children: ReactNode;
}

export function Card({ title, sql, chart, controls, layout, isWorking, ref, children }: CardProps) {
  const { id } = useCollection();
  const titleId = useId();
  return (
    <section
      ref={ref}
      className={`card panel ${layout ?? ''}`}
      aria-labelledby={titleId}
      aria-busy={isWorking}
    >
      <header className="row">
        <h2 id={titleId}>{title}</h2>
        {isWorking && <LoaderCircle className="spin muted" />}
        <span className="row push">
          {controls}
          {sql && <Link {...sqlLink(id, sql, chart)}>Rows and SQL</Link>}
        </span>
      </header>
      {children}
    </section>
  );
}

interface AnswerProps extends Omit<CardProps, 'children' | 'isWorking'> {
  answer: Answer;
  /** What to say of a result with no rows. */
  none: string;
  children(result: QueryResult): ReactNode;
}

/** Stands in for a result that has failed, or is not there yet. */
export function AnswerState({ answer: { result, error } }: { answer: Answer<unknown> }) {
  if (!error) return !result && <p className="muted panel-note">Working it out…</p>;
  return (
    <p className="notice error" role="alert">
      {error.message}
    </p>
  );
}

export function AnswerCard({ answer, none, children, ...card }: AnswerProps) {
  const { result, isWorking } = answer;
  return (
    <Card {...card} isWorking={isWorking}>
      <AnswerState answer={answer} />
      {result && (result.rows.length > 0 ? children(result) : <p className="muted panel-note">{none}</p>)}
    </Card>
  );
}
