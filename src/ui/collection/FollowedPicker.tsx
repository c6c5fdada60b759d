import { useMutation } from '@tanstack/react-query';
import { useParams } from 'react-router';
import { store } from '../../client/store.ts';
import { canBeFollowed, followedIn } from '../../core/recipe/followed.ts';
import { attempt } from '../shared/ask.tsx';
import { useCollectionView } from '../shared/data.ts';
import { labelOf } from '../shared/format.ts';
import { Select } from '../shared/Select.tsx';

/** Chooses the field that the collection's screens and alerts follow. */
export function FollowedPicker() {
  const { collectionId = '' } = useParams();
  const columns = useCollectionView(collectionId).data?.columns ?? [];
  const { mutate, isPending, variables } = useMutation({
    mutationFn: (field: string | undefined) =>
      attempt('The followed field was not changed', () => store.followField(collectionId, field ?? null)),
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
