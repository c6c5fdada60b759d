import type { ImportReview, ReadingChoices } from '../../core/intake.ts';
import { RecipeEditor } from '../recipe/RecipeEditor.tsx';
import type { PreviewState } from '../recipe/use-preview.ts';
import { DroppedFiles } from './DroppedFiles.tsx';
import type { EditedDelivery } from './draft.ts';
import { FormatSettings } from './FormatSettings.tsx';

interface Props {
  delivery: EditedDelivery;
  decided: ImportReview['deliveries'][number] | undefined;
  preview: PreviewState;
  onChange(changes: Partial<EditedDelivery>): void;
  onChoose(choices: ReadingChoices): void;
}

export function DeliverySettings({ delivery, decided, preview, onChange, onChoose }: Props) {
  const { arrivals, recipe, choices = {} } = delivery;
  const [first] = arrivals;
  return (
    <>
      <DroppedFiles
        recipe={recipe}
        arrivals={arrivals}
        decided={decided?.files}
        onChange={(changed, settings) =>
          onChange({
            arrivals: arrivals.map((one) =>
              one === changed ? { ...one, settings: { ...one.settings, ...settings } } : one,
            ),
          })
        }
      />
      <RecipeEditor recipe={recipe} preview={preview} onChange={(changed) => onChange({ recipe: changed })}>
        {first && <FormatSettings arrival={first} choices={choices} onChange={onChoose} />}
      </RecipeEditor>
    </>
  );
}
