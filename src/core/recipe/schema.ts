import * as z from 'zod';
import { LarderError } from '../errors.ts';
import { FIELD_TYPES, MEANINGFUL_FIELDS, RESERVED_COLUMNS } from './columns.ts';

// zod otherwise probes for `eval`, which the Content-Security-Policy reports as a violation.
z.config({ jitless: true });

const path = z.string().min(1);
/** A list names alternatives, and the first that a record fills is used. */
const paths = z.union([path, z.array(path).min(1)]);
const dateOrder = z.enum(['dmy', 'mdy']);

const fieldSchema = z.strictObject({
  from: paths,
  type: z.enum(FIELD_TYPES),
  track: z.boolean().optional(),
  required: z.boolean().optional(),
  decimal: z.enum([',', '.']).optional(),
  currency: z
    .string()
    .regex(/^[A-Z]{3}$/, 'must be an ISO 4217 code, such as EUR')
    .optional(),
  currencyFrom: paths.optional(),
  centsFrom: path.optional(),
  /** The decimal places that an amount in minor units leaves out: 2 reads `2499` as 24.99. */
  scale: z.int().min(1).max(9).optional(),
  min: z.number().optional(),
  max: z.number().optional(),
  invert: z.boolean().optional(),
  dateOrder: dateOrder.optional(),
});

const sourceSchema = z.union(
  [
    z.strictObject({ from: path }),
    z.strictObject({ constant: z.string().trim().min(1) }),
    z.strictObject({
      fileName: z.string().refine(
        succeeds((pattern) => new RegExp(pattern)),
        'must be a regular expression',
      ),
    }),
  ],
  'must be { "from": path }, { "constant": name } or { "fileName": pattern }',
);

const zoneSchema = z.string().refine(
  succeeds((timeZone) => new Intl.DateTimeFormat('en', { timeZone })),
  'must be a time zone, such as Europe/Berlin',
);

export const recipeSchema = z
  .strictObject({
    name: z.string().trim().min(1),
    key: z.array(z.string()).min(1, 'needs at least one field'),
    source: sourceSchema.optional(),
    time: paths.optional(),
    /** For a `time` that is only a date. */
    timeOfDay: path.optional(),
    zone: zoneSchema.optional(),
    dateOrder: dateOrder.optional(),
    variants: path.optional(),
    fields: z.record(z.string().regex(/^\S(.*\S)?$/, 'needs a name'), fieldSchema),
  })
  .superRefine(({ key, fields }, context) => {
    const refuse = (path: string[], message: string) => context.addIssue({ code: 'custom', path, message });
    for (const name of key) {
      if (!Object.hasOwn(fields, name)) refuse(['key'], `"${name}" is not one of the fields`);
    }
    const taken = new Set(RESERVED_COLUMNS);
    for (const [name, { type }] of Object.entries(fields)) {
      for (const column of type === 'money' ? [name, `${name}_currency`] : [name]) {
        if (taken.has(column.toLowerCase())) {
          refuse(['fields', name], `the column name "${column}" is taken, so rename the field`);
        }
        taken.add(column.toLowerCase());
      }
      const allowed = MEANINGFUL_FIELDS.get(name);
      if (allowed && !allowed.includes(type)) {
        refuse(['fields', name], `a field with this name must be of type ${allowed.join(' or ')}`);
      }
    }
  });

export type Recipe = z.infer<typeof recipeSchema>;
export type Field = z.infer<typeof fieldSchema>;
export type DateOrder = z.infer<typeof dateOrder>;

export function parseRecipe(input: unknown): Recipe {
  const result = recipeSchema.safeParse(input);
  if (result.success) return result.data;
  const faults = result.error.issues.map(({ path, message }) => `${path.join('.') || 'recipe'}: ${message}`);
  throw new LarderError(`The recipe is not valid. ${faults.join('; ')}.`);
}

function succeeds(attempt: (text: string) => unknown): (text: string) => boolean {
  return (text) => {
    try {
      attempt(text);
      return true;
    } catch {
      return false;
    }
  };
}
