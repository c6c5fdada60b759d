import { expect, test } from 'vitest';
import { edited, finishedTextOf } from './draft.ts';
import { readTarget } from './target.ts';

test.each([
  ['a.com/1 b.co|', 'insertText', 'o', 'a.com/1 '],
  ['a.com/1 b.com/2 |', 'insertText', ' ', 'a.com/1 b.com/2 '],
  ['a.com/1\n|', 'insertLineBreak', null, 'a.com/1\n'],
  ['a.com/|3\nb.com/2', 'deleteContentBackward', null, '\nb.com/2'],
  ['b.com/ket|', 'insertCompositionText', 'b.com/ket', ''],
  ['b.com/2|', 'insertFromPaste', null, 'b.com/2\n'],
  ['a.com/1\nb.com/2|', 'insertText', 'a.com/1\nb.com/2', 'a.com/1\nb.com/2'],
  ['b.com/2|', 'insertText', 'b.com/2', 'b.com/2'],
])('of %j after %s, only what is whole is looked up', (shown, inputType, data, finished) => {
  expect(finishedTextOf(edited(shown.replace('|', ''), shown.indexOf('|'), { inputType, data }))).toBe(
    finished,
  );
});

test.each([
  ['49.99', '499900 EUR'],
  ['49,99 €', '499900 EUR'],
  ['1,299', '12990000 EUR'],
  ['1 299,50', '12995000 EUR'],
  [' ', undefined],
  ['10%', null],
  ['-5', null],
  ['0', null],
  ['£5', null],
  ['cheap', null],
])('a target of %j in euros is %s', (typed, target) => expect(readTarget(typed, 'EUR')).toBe(target));
