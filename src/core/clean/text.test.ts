import { expect, test } from 'vitest';
import { cleanText } from './text.ts';

test.each([
  ['  Blue\u00a0\n\tmug ', 'Blue mug'],
  ['Cafe\u0301', 'Café'],
  ['\ufeffa\u200bb\u0000c', 'ab c'],
  ['half \ud83d', 'half \ufffd'],
  ['007 <b>m²</b> 👩‍🍳', '007 <b>m²</b> 👩‍🍳'],
])('%j is %j', (text, clean) => expect(cleanText(text)).toBe(clean));
