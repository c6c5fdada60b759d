import * as z from 'zod/mini';

export const basketSchema = z.object({
  id: z.string(),
  name: z.string(),
  lines: z.array(z.object({ itemId: z.string(), quantity: z.number().check(z.gt(0)) })),
});

export type Basket = z.infer<typeof basketSchema>;
