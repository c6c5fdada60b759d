/** Columns and rows count from 1. */
export interface Range {
  top: number;
  bottom: number;
  left: number;
  right: number;
}

/** 1 for "A7", 28 for "AB7". */
export function columnOf(reference: string): number {
  const letters = [...reference.replace(/[^A-Z]/g, '')];
  return letters.reduce((column, letter) => column * 26 + letter.charCodeAt(0) - 64, 0);
}

export const rowOf = (reference: string) => Number(reference.replace(/\D/g, ''));

/** Of "A2:B5", or of "A2". */
export function rangeOf(reference: string): Range {
  const [first = '', last = first] = reference.split(':');
  return { top: rowOf(first), bottom: rowOf(last), left: columnOf(first), right: columnOf(last) };
}
