import { Children, createElement } from 'react';

/** A host's or a field's name has no spaces, so a line may end after its dots, slashes and underscores. */
export const Breakable = ({ text }: { text: string }) =>
  Children.toArray(
    text.split(/(?<=[._/])(?=\p{L})/u).flatMap((part, at) => [at > 0 && createElement('wbr'), part]),
  );
