import { useMutation } from '@tanstack/react-query';
import { useNavigate } from 'react-router';
import type { CollectionSummary } from '../../core/views.ts';
import { attempt } from '../shared/ask.tsx';

const SAMPLE_NAME = 'Sample: coffee gear (made up)';

export function SampleButton({ collections }: { collections: CollectionSummary[] }) {
  const navigate = useNavigate();
  const { mutate, isPending } = useMutation({
    mutationFn: () =>
      attempt('The sample data was not imported', async () => {
        const { importSample } = await import('./import-sample.ts');
        navigate(`/c/${await importSample(SAMPLE_NAME)}`);
      }),
  });
  if (!isPending && collections.some(({ name }) => name === SAMPLE_NAME)) return null;
  return (
    <button type="button" className="button" disabled={isPending} onClick={() => mutate()}>
      Try with sample data
    </button>
  );
}
