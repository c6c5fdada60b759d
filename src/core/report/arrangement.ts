import * as z from 'zod/mini';

/** The ids of the overview's cards in the user's order, and of those that are hidden. */
export const arrangementSchema = z.object({ order: z.array(z.string()), hidden: z.array(z.string()) });

export type Arrangement = z.infer<typeof arrangementSchema>;

/** `order`, with each id that it lacks put after the one that it follows in `others`. */
function merged(order: readonly string[], others: readonly string[]): string[] {
  const all = [...new Set(order)];
  let place = 0;
  for (const id of others) {
    if (!all.includes(id)) all.splice(place, 0, id);
    place = all.indexOf(id) + 1;
  }
  return all;
}

/** The cards in the user's order. One that is new to it follows the card that it usually follows. */
export function arranged<Card extends { id: string }>(
  cards: readonly Card[],
  order: readonly string[] = [],
): Card[] {
  const byId = new Map(cards.map((card) => [card.id, card]));
  return merged(order, [...byId.keys()]).flatMap((id) => byId.get(id) ?? []);
}

/** A card that the collection lacks for now, as when it follows no price, keeps its place and stays hidden. */
export const rearranged = (old: Arrangement | undefined, { order, hidden }: Arrangement): Arrangement => ({
  order: merged(order, old?.order ?? []),
  hidden: [...hidden, ...(old?.hidden.filter((id) => !order.includes(id)) ?? [])],
});
