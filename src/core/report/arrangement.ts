import * as z from 'zod/mini';

/** The ids of the overview's cards in the user's order, and of those that are hidden. */
export const arrangementSchema = z.object({ order: z.array(z.string()), hidden: z.array(z.string()) });

export type Arrangement = z.infer<typeof arrangementSchema>;
