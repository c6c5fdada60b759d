import { store } from '../../client/store.ts';
import { LarderError } from '../../core/errors.ts';
import type { Arrival, Delivery, ImportDraft, ReadingChoices } from '../../core/intake.ts';

/** A delivery with what the user has done to it in the preview. */
export interface EditedDelivery extends Delivery {
  choices?: ReadingChoices;
  isLeftOut?: boolean;
  /** As it was under other choices, such as another sheet, so that going back brings its edits back. */
  earlier?: Record<string, EditedDelivery>;
}

export interface EditedDraft extends ImportDraft {
  deliveries: EditedDelivery[];
}

export const draftOf = ({ target, replies, deliveries }: EditedDraft): ImportDraft => ({
  target,
  replies,
  deliveries: deliveries.flatMap(({ arrivals, recipe, recipeId, cautions, isLeftOut }) =>
    isLeftOut ? [] : { arrivals, recipe, recipeId, cautions },
  ),
});

export function withFileSettings(
  { deliveries }: EditedDraft,
  arrival: Arrival,
  settings: Arrival['settings'],
) {
  const changed = (one: Arrival) =>
    one === arrival ? { ...one, settings: { ...one.settings, ...settings } } : one;
  return {
    deliveries: deliveries.map((delivery) => ({ ...delivery, arrivals: delivery.arrivals.map(changed) })),
  };
}

const readingOf = ({ arrivals: [first] }: Delivery) => JSON.stringify([first?.table, first?.paths]);

/** The delivery's files, planned again with other choices. A recipe for the same columns keeps its edits. */
export async function readOtherwise(
  { target }: ImportDraft,
  delivery: EditedDelivery,
  choices: ReadingChoices,
): Promise<EditedDelivery[]> {
  const { deliveries, refused } = await store.planImport(
    target,
    delivery.arrivals.map(({ file }) => file),
    choices,
  );
  const [fault] = refused;
  if (fault || deliveries.length === 0)
    throw new LarderError(
      `That setting does not suit ${fault?.name ?? 'these files'}. ${fault?.reason ?? ''}`,
    );
  const earlier = { ...delivery.earlier, [readingOf(delivery)]: { ...delivery, earlier: undefined } };
  const settings = new Map(delivery.arrivals.map(({ file, settings }) => [file.name, settings]));
  return deliveries.map((planned) => {
    const { recipe, recipeId } = (deliveries.length === 1 && earlier[readingOf(planned)]) || planned;
    const arrivals = planned.arrivals.map((arrival) => ({
      ...arrival,
      settings: { ...settings.get(arrival.file.name), date: arrival.settings.date },
    }));
    return { ...planned, arrivals, recipe, recipeId, choices, earlier };
  });
}
