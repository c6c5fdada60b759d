import { isMissing, simplified } from './text.ts';
import { foldCase } from './words.ts';

const wordsOf = (words: string) => new Set(foldCase(words).split(/\s+/));

const YES =
  wordsOf(`true t yes y on 1 1.0 ✓ ✔ ✅ ○ ◯ 〇 ◎ var ja wahr waar oui vrai sí sim verdadero verdadeiro vero tak prawda ano
  igen da evet kyllä ναι да так истина ya có はい 是 有 あり 예 네 نعم כן`);
const NO =
  wordsOf(`false f no n off 0 0.0 ✗ ✘ ❌ × ✕ yok nein falsch nee onwaar non faux não falso nie fałsz ne nem nu hayır
  ei nej nei όχι нет ні ложь tidak không いいえ 否 无 無 なし 아니오 아니요 لا לא`);

/** Null where the value is empty, and undefined where it is neither a yes nor a no. */
export function readBoolean(raw: unknown): boolean | null | undefined {
  if (typeof raw === 'boolean') return raw;
  if (isMissing(raw)) return null;
  if (Array.isArray(raw)) return raw.length === 1 ? readBoolean(raw[0]) : undefined;
  if (typeof raw === 'object') return undefined;
  const word = foldCase(simplified(String(raw))).replace(/(?:[.!]|\ufe0f)$/, '');
  if (YES.has(word)) return true;
  return NO.has(word) ? false : undefined;
}
