import '../zod-messages.ts';
import * as z from 'zod/mini';
import { readTime } from '../clean/time.ts';
import { LarderError } from '../errors.ts';
import { formatChoicesSchema, type ReadingChoices } from '../formats/format.ts';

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
