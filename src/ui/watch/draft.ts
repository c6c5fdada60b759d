/** The text in the box for links. There is one, so it survives a visit to another screen. */
import { observable } from '../../client/observable.ts';

export interface Draft {
  text: string;
  /** The bounds of the word that is being typed, which may be half an address. */
  typing?: [start: number, end: number];
}

export const draft = observable<Draft>({ text: '' });

/** The draft after an edit. What comes in whole, as by a paste or a drop, is finished, and so is a word before a space. */
export function edited(
  text: string,
  caret: number,
  { inputType = '', data }: Partial<Pick<InputEvent, 'inputType' | 'data'>>,
): Draft {
  // The next paste must not run on from this one.
  if (inputType.startsWith('insertFrom'))
    return { text: caret === text.length ? `${text.trimEnd()}\n` : text };
  let [start, end] = [caret, caret];
  while (start > 0 && /\S/.test(text.charAt(start - 1))) start--;
  while (/\S/.test(text.charAt(end))) end++;
  const isWhole = inputType === '' || (inputType === 'insertText' && (data == null || /.[./]./.test(data)));
  const isAfterSpace = start === caret && inputType.startsWith('insert');
  return isWhole || isAfterSpace || start === end ? { text } : { text, typing: [start, end] };
}

export const finishedTextOf = ({ text, typing }: Draft) =>
  typing ? text.slice(0, typing[0]) + text.slice(typing[1]) : text;

export const draftOf = (links: readonly string[]): Draft => ({
  text: links.map((link) => `${link}\n`).join(''),
});
