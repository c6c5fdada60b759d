import type { ComponentProps } from 'react';
import { once } from './repeats.ts';

interface Props extends Omit<ComponentProps<'form'>, 'onSubmit'> {
  /** If it returns a promise, the form cannot be submitted again until that has settled. */
  onSubmit(): unknown;
}

export function Form({ onSubmit, ...attributes }: Props) {
  return (
    <form
      {...attributes}
      onSubmit={(event) => {
        event.preventDefault();
        once(onSubmit);
      }}
    />
  );
}
