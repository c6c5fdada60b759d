import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useId, useState } from 'react';
import { store } from '../../client/store.ts';
import { messageOf } from '../../core/errors.ts';
import type { FileSet, ImportDraft, ImportReview } from '../../core/intake.ts';
import { queryClient } from '../shared/data.ts';

/** The check's view of a draft, and the summary of what it would give. `version` rises with each edit. */
export function useReview(draft: ImportDraft, version: number) {
  const id = useId();
  const query = {
    queryKey: ['import review', id, version],
    async queryFn() {
      const review = await store.reviewImport(draft);
      return { ...review, version, toImport: fileSetsToImport(draft, review) };
    },
    gcTime: 0,
  };
  const { data, error } = useQuery(query);
  const [review, setReview] = useState(data);
  if (data && data !== review) setReview(data);

  const summaryOf = (extent: 'samples' | 'whole') => ({
    queryKey: ['import summary', id, review?.version, extent],
    queryFn: async () => ({
      ...(await store.summariseImport(review?.toImport ?? [], extent)),
      version: review?.version,
    }),
    enabled: review !== undefined,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const [rough, whole] = [useQuery(summaryOf('samples')).data, useQuery(summaryOf('whole')).data];
  return {
    review,
    isCurrent: review?.version === version,
    error: error ? messageOf(error) : undefined,
    summary: whole && (whole.version ?? 0) >= (rough?.version ?? 0) ? whole : rough,
    /** A click often comes just as the last edit is being checked. */
    latest: () => queryClient.fetchQuery(query).catch(() => undefined),
  };
}

export const isOpen = ({ questions }: ImportReview) => questions.some(({ settled }) => !settled);

/** The files that would add something, with what has been decided about them. */
function fileSetsToImport(
  { fileSets }: ImportDraft,
  review: ImportReview,
): Pick<FileSet, 'recipe' | 'incomingFiles'>[] {
  return review.fileSets.flatMap(({ recipe, files }, index) => {
    const those = (wanted: string) =>
      files.flatMap(({ settings, state }, at) => {
        const incoming = fileSets[index]?.incomingFiles[at];
        return incoming && state === wanted ? { ...incoming, settings } : [];
      });
    // Those in doubt come last, so that their prices are compared with the others' and not the other way round.
    const incomingFiles = [...those('new'), ...those('undecided')];
    return incomingFiles.length > 0 ? { recipe, incomingFiles } : [];
  });
}
