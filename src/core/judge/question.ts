import type { FormatChoices } from '../formats/format.ts';
import type { AnswerOptions } from './options.ts';

export type QuestionKind =
  | 'encoding'
  | 'decimal'
  | 'dateOrder'
  | 'price'
  | 'key'
  | 'date'
  | 'future'
  | 'copy'
  | 'source'
  | 'sameTime'
  | 'factor'
  | 'moves';

/** The answer that takes the files as they were read. */
export const ACCEPT = 'accept';
/** An answer to any question. */
export const LEAVE_OUT = 'leave out';

export interface Answer {
  id: string;
  label: string;
  /** What it would do to the history. */
  effect: string;
  /** How a script or the command gives it. */
  option: AnswerOptions & FormatChoices;
  /** The name that it proposes for a new source, which the user may change. */
  sourceName?: string;
}

export interface Reply {
  answer: string;
  sourceName?: string;
}

export interface Settled extends Reply {
  by: 'user' | 'option' | 'earlier answer' | 'evidence';
}

export interface Question {
  /** The same for all of a scraper's files that raise the question, and each time that a drop is checked. */
  id: string;
  kind: QuestionKind;
  text: string;
  /** Replaces the text in a refusal, where a setting in the recipe would answer the question too. */
  refusal?: string;
  examples: string[];
  answers: Answer[];
  /** The names of the files that it is about. */
  files: string[];
  /** Absent while it is open. */
  settled?: Settled;
}

export const chosenAnswer = ({ answers, settled }: Question) =>
  answers.find(({ id }) => id === settled?.answer);

export interface Refusal {
  name: string;
  reason: string;
  /** The question to answer before the file can be imported. Absent for a file that cannot be read. */
  question?: Question;
}
