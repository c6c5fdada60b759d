import { useState } from 'react';
import { store } from '../../client/store.ts';
import type { Arrival, Delivery, PlannedDelivery, Target } from '../../core/intake.ts';
import { RecipeEditor } from '../recipe/RecipeEditor.tsx';
import { Cautions } from '../recipe/Review.tsx';
import { usePreview } from '../recipe/use-preview.ts';
import { attempt } from '../shared/ask.tsx';
import { Choice } from '../shared/Choice.tsx';
import { CancelButton, Dialog } from '../shared/Dialog.tsx';
import { useCollections } from '../shared/data.ts';
import { countOf } from '../shared/format.ts';
import { Select } from '../shared/Select.tsx';

export interface Accepted {
  target: Target;
  /** Null if the user leaves these files out. */
  delivery: Delivery | null;
}

interface Props {
  planned: PlannedDelivery;
  target: Target;
  step: number;
  steps: number;
  reply(answer?: Accepted): void;
}

export function PreviewDialog({ step, steps, reply, ...props }: Props) {
  const [target, setTarget] = useState(props.target);
  const [planned, setPlanned] = useState(props.planned);
  const [delivery, setDelivery] = useState<Delivery>(planned);
  const { arrivals, recipe, recipeId } = delivery;
  const collectionId = 'id' in target ? target.id : undefined;
  const preview = usePreview(recipe, { collectionId, recipeId, arrivals });
  const { data: collections = [] } = useCollections();

  const nameIsTaken = 'name' in target && collections.some(({ name }) => name === target.name.trim());
  const undecided = arrivals.some(
    ({ onlyTimeDiffers, newScrape }) => onlyTimeDiffers && newScrape === undefined,
  );
  async function accept() {
    const settled = await preview.accept();
    if (settled) reply({ target, delivery: { arrivals, recipeId, recipe: settled } });
  }
  const files = arrivals.length === 1 ? arrivals[0]?.file.name : countOf(arrivals.length, 'file');
  const changeArrivals = (change: Partial<Arrival>) =>
    setDelivery({ ...delivery, arrivals: arrivals.map((arrival) => ({ ...arrival, ...change })) });

  const switchTable = (table: string | undefined) =>
    attempt('That table cannot be read', async () => {
      const {
        deliveries: [replanned],
        refused,
      } = await store.planImport(
        target,
        arrivals.map(({ file }) => file),
        table,
      );
      if (!replanned || refused[0]) throw new Error(`${refused[0]?.name}: ${refused[0]?.reason}`);
      setPlanned(replanned);
      setDelivery(replanned);
    });
  const { table, tables = [] } = arrivals[0] ?? {};

  return (
    <Dialog
      title={`How should Larder read ${files}?${steps > 1 ? ` (${step} of ${steps})` : ''}`}
      size="wide"
      onCancel={() => reply()}
      actions={
        <>
          {'name' in target && (
            <label className="row target-name">
              New collection
              <input
                value={target.name}
                required
                onChange={(event) => setTarget({ name: event.target.value })}
              />
              {nameIsTaken && <span className="rise">This name is taken.</span>}
            </label>
          )}
          <CancelButton onClick={() => reply()} />
          {steps > 1 && (
            <button type="button" className="button" onClick={() => reply({ target, delivery: null })}>
              Leave out
            </button>
          )}
          <button
            type="button"
            className="button primary"
            disabled={!preview.mayBeAccepted || undecided || nameIsTaken}
            onClick={accept}
          >
            {step < steps ? 'Next' : 'Import'}
          </button>
        </>
      }
      onSubmit={() => {}}
    >
      {tables.length > 1 && (
        <div className="row">
          <Select label="Table or sheet" value={table} options={tables} onChange={switchTable} />
        </div>
      )}
      <Cautions cautions={planned.cautions} />
      {planned.asOtherShop && (
        <Choice
          question="Are they from the same shop?"
          value={recipeId !== null}
          options={[
            [true, 'The same shop'],
            [false, 'Another shop, with a source of its own'],
          ]}
          onChange={(same) =>
            setDelivery(
              same
                ? { ...planned, arrivals }
                : { arrivals, recipe: planned.asOtherShop ?? recipe, recipeId: null },
            )
          }
        />
      )}
      {arrivals.some(({ onlyTimeDiffers }) => onlyTimeDiffers) && (
        <Choice
          question="The same content was imported before. Only its modification time is new, and its records carry no time. What is it?"
          value={arrivals.find(({ onlyTimeDiffers }) => onlyTimeDiffers)?.newScrape}
          options={[
            [false, 'A copy of the same scrape'],
            [true, 'A later scrape where nothing changed'],
          ]}
          onChange={(newScrape) => changeArrivals({ newScrape })}
        />
      )}
      <RecipeEditor
        recipe={recipe}
        preview={preview}
        onChange={(changed) => setDelivery({ ...delivery, recipe: changed })}
      />
      {recipeId !== null && recipe !== planned.recipe && (
        <p className="notice">
          This recipe has read earlier files. Importing replays them with your changes.
        </p>
      )}
    </Dialog>
  );
}
