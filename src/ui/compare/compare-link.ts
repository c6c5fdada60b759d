export const compareLink = (collectionId: string, itemIds: readonly string[]) =>
  `/c/${collectionId}/compare?items=${itemIds.join(',')}`;
