import { useMutation } from '@tanstack/react-query';
import { useParams } from 'react-router';
import { store } from '../../client/store.ts';
import { canBeFollowed, followedIn, wordsFor } from '../../core/recipe/followed.ts';
import { labelOf } from '../../display/format.ts';
import { attempt } from '../shared/ask.tsx';
import { useCollectionView } from '../shared/data.ts';
import { Select } from '../shared/Select.tsx';
import { offerUndo } from '../shared/undo.tsx';

/** Chooses the field that the collection's screens and alerts follow. */
export function FollowedPicker() {
  const { collectionId = '' } = useParams();
  const columns = useCollectionView(collectionId).data?.columns ?? [];
  const { mutate, isPending, variables } = useMutation({
    mutationFn: (field: string | undefined) =>
      attempt('The followed field was not changed', async () => {
        await store.followField(collectionId, field ?? null);
        offerUndo(
          `Screens and alerts, earlier ones too, now follow ${field ? wordsFor({ name: field }) : 'no price'}.`,
          () => store.followField(collectionId, followedIn(columns)?.name ?? null),
        );
      }),
  });
  const options = columns.filter(canBeFollowed).map(({ name }) => [name, labelOf(name)] as const);
  if (options.length === 0) return null;
  return (
    <Select
      label="Follow"
      none="No price"
      value={isPending ? variables : followedIn(columns)?.name}
      options={options}
      onChange={mutate}
    />
  );
}
