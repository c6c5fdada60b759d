import type { Candidate } from './candidate.ts';
import type { KnownFiles } from './known-files.ts';
import type { AnswerOptions } from './options.ts';
import { ACCEPT, LEAVE_OUT, type Question, type Reply, type Settled } from './question.ts';

export interface Doubt extends Pick<Question, 'kind' | 'text' | 'refusal' | 'examples' | 'answers'> {
  /** Distinguishes this doubt from others of its kind about the same files. */
  about?: string;
  /** The answer that the evidence makes safe. */
  evident?: string;
  /** The answer where nobody can be asked, if one does no harm there. */
  unattended?: string;
  /** An earlier answer does not apply to this doubt. */
  isAskedEachTime?: boolean;
}

export interface Answering {
  /** By question id. */
  replies: Record<string, Reply>;
  /** Present where nobody can be asked. */
  options?: AnswerOptions;
}

/** These are about a recipe or a whole scraper, whatever its files are called. */
const OF_THE_SCRAPER = new Set(['decimal', 'dateOrder', 'price', 'key', 'date', 'future']);
/** These questions need an explicit choice: accepting the file as it was read does not answer them. */
const NEEDS_A_CHOICE = new Set(['decimal', 'dateOrder', 'copy']);

/** Finds the answer to each doubt, and gathers the questions. */
export class Asker {
  readonly questions = new Map<string, Question>();

  constructor(
    readonly answering: Answering,
    private readonly known: KnownFiles,
  ) {}

  /** Undefined if the files are left out, either for lack of an answer or by the user's choice. */
  ask(files: readonly Candidate[], doubt: Doubt): Settled | undefined {
    const [first] = files;
    if (!first) return undefined;
    const { kind, text, refusal, examples, answers, about = '' } = doubt;
    const label = OF_THE_SCRAPER.has(kind) ? undefined : first.label;
    const id = JSON.stringify([kind, about, first.recipeId, label]);
    const settled = this.#settle(id, doubt, this.known.answerTo(kind, first.recipeId, label));
    const question = this.questions.get(id) ?? {
      id,
      kind,
      text,
      refusal,
      examples,
      answers,
      files: [],
      settled,
    };
    this.questions.set(id, question);
    if (!settled) question.settled = undefined;

    const isLeftOut = !settled || settled.answer === LEAVE_OUT;
    for (const file of files) {
      question.files.push(file.name);
      if (isLeftOut) file.leftOutBy ??= { ...question, text, refusal, examples, answers, settled };
      // A script's answer about a copy is not remembered, so later copies are repeats by default.
      else if (kind !== 'copy' || settled.by === 'user')
        file.settings.answers = { ...file.settings.answers, [kind]: settled.answer };
    }
    return isLeftOut ? undefined : settled;
  }

  #settle(id: string, doubt: Doubt, earlier: string | undefined): Settled | undefined {
    const { replies, options } = this.answering;
    const isOffered = (answer?: string): answer is string => doubt.answers.some((one) => one.id === answer);
    const reply = replies[id];
    if (reply && (reply.answer === LEAVE_OUT || isOffered(reply.answer))) return { ...reply, by: 'user' };

    const isGiven = (option: AnswerOptions) =>
      Object.entries(option).every(([name, value]) => options?.[name as keyof AnswerOptions] === value);
    const given = doubt.answers.find(({ id, option }) => id !== ACCEPT && isGiven(option));
    if (given) return { answer: given.id, by: 'option' };
    const accepts = doubt.answers.some(({ id, option }) => id === ACCEPT && isGiven(option));
    if (accepts) return { answer: ACCEPT, by: 'option' };

    if (isOffered(earlier) && !doubt.isAskedEachTime) return { answer: earlier, by: 'earlier answer' };
    if (options?.accept && !NEEDS_A_CHOICE.has(doubt.kind)) return { answer: ACCEPT, by: 'option' };
    const safe = doubt.evident ?? (options && doubt.unattended);
    return safe === undefined ? undefined : { answer: safe, by: 'evidence' };
  }
}
