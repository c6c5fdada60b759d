import '../zod-messages.ts';
import type * as z from 'zod/mini';
import { LarderError } from '../errors.ts';
import { type Fetcher, fetcherSchema } from './fetcher.ts';

/** A fault names its setting as a script does, unless `labels` has other words for it. */
export function parseFetcher(input: unknown, labels: Record<string, string> = {}): Fetcher {
  const { data, error } = fetcherSchema.safeParse(input);
  if (data) return data;
  const faults = error.issues.map((issue) => {
    const label = labels[issue.path.filter((part) => typeof part === 'string').join('.')];
    return `${label ? `"${label}"` : issue.path.join('.') || 'The fetcher'} ${complaintOf(issue)}.`;
  });
  throw new LarderError(faults.join(' '));
}

function complaintOf(issue: z.core.$ZodIssue): string {
  if (issue.code === 'too_big') return `can be ${issue.maximum.toLocaleString('en')} at most`;
  if (issue.code === 'too_small')
    return issue.origin === 'string' ? 'must be filled in' : `must be at least ${issue.minimum}`;
  if (issue.code === 'invalid_type' && ['int', 'number'].includes(issue.expected))
    return issue.expected === 'int' ? 'must be a whole number' : 'must be a number';
  return `is not valid: ${issue.message}`;
}
