import { useMutation } from '@tanstack/react-query';
import { useNavigate } from 'react-router';
import { larder } from '../../client/larder.ts';
import { SAMPLE_NAME, SAMPLE_RECIPE, sampleFiles } from '../../core/sample-data.ts';
import type { CollectionSummary } from '../../core/views.ts';
import { attempt } from '../shared/ask.tsx';

export function SampleButton({ collections }: { collections: CollectionSummary[] }) {
  const navigate = useNavigate();
  const { mutate, isPending } = useMutation({
    mutationFn: () =>
      attempt('The sample data was not imported', async () => {
        const files = sampleFiles(Date.now()).map(({ name, text }) => new File([text], name));
        const { collectionId } = await larder.importFiles(SAMPLE_NAME, files, SAMPLE_RECIPE);
        navigate(`/c/${collectionId}`);
      }),
  });
  if (!isPending && collections.some(({ name }) => name === SAMPLE_NAME)) return null;
  return (
    <button type="button" className="button" disabled={isPending} onClick={() => mutate()}>
      Try with sample data
    </button>
  );
}
