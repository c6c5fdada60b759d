import { Children, createElement } from 'react';

/** A host name has no spaces, so a line may end after its dots. */
export const SourceName = ({ name }: { name: string }) =>
  Children.toArray(name.split(/(?<=[._/])/).flatMap((part) => [part, createElement('wbr')]));
