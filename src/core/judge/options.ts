import * as z from 'zod/mini';
import { readTime } from '../clean/time.ts';
import { LarderError } from '../errors.ts';
import { formatChoicesSchema } from '../formats/format.ts';
import type { ReadingChoices } from '../intake.ts';
import { uncapitalised } from '../wording.ts';
import type { Question } from './question.ts';

const text = z.string().check(z.trim(), z.minLength(1));

/** How a script or the command answers what a preview would ask. */
const answerOptionsSchema = z.partial(
  z.object({
    source: text,
    time: text.check(
      z.refine((time) => typeof readTime(time) === 'number', 'must be a date such as 2024-05-01'),
    ),
    newScrape: z.boolean(),
    correction: z.boolean(),
    scale: z.int().check(z.gte(1), z.lte(4)),
    dateFrom: z.enum(['name', 'month', 'modified']),
    dateOrder: z.enum(['dmy', 'mdy', 'ymd']),
    decimal: z.enum(['.', ',']),
    price: text,
    key: text,
    accept: z.boolean(),
  }),
);

export type AnswerOptions = z.infer<typeof answerOptionsSchema>;

const readingChoicesSchema = z.extend(formatChoicesSchema, {
  table: z.optional(z.string()),
  reshape: z.optional(z.boolean()),
});

export function parseOptions(input: unknown): { options: AnswerOptions; choices: ReadingChoices } {
  return { options: parse(answerOptionsSchema, input), choices: parse(readingChoicesSchema, input) };
}

function parse<Parsed>(schema: z.ZodMiniType<Parsed>, input: unknown): Parsed {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  const faults = result.error.issues.map(({ path, message }) => `${path.join('.')}: ${message}`);
  throw new LarderError(`An option is not valid. ${faults.join('; ')}.`);
}

export type Caller = 'script' | 'command';

/** A question as the reason for leaving a file out, with the options that answer it. */
export function describeQuestion({ text, refusal, examples, answers }: Question, caller: Caller): string {
  const choices = answers.map(
    ({ label, effect, option }) =>
      `${spellOption(option, caller)} (${uncapitalised(label)}: ${uncapitalised(effect)})`,
  );
  const example = examples[0] === undefined ? '' : ` For example, ${examples[0]}.`;
  return `${refusal ?? text}${example} ${refusal ? 'Or answer' : 'Answer'} with ${new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(choices)}.`;
}

function spellOption(option: AnswerOptions, caller: Caller): string {
  if (caller === 'script') return JSON.stringify(option).replace('":', '": ');
  const [[name, value] = ['', true]] = Object.entries(option);
  const flag = `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
  // The value may be scraped text, and the line is likely to be pasted into a shell.
  const quoted = /^[\w.,:-]+$/.test(String(value)) ? value : `'${String(value).replaceAll("'", "'\\''")}'`;
  return value === true ? flag : `${flag} ${quoted}`;
}
