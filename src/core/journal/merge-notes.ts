/** What merging has done that the user may want to change. */
import { jsonOf } from '../clean/json.ts';
import { isoDay } from '../days.ts';
import type { MergeNote } from '../views.ts';
import { describeLocator } from '../web/site-rules/describe.ts';
import { isDeletion } from './concurrent-edits.ts';
import type { Change } from './entries.ts';
import { openMatchClashes } from './match-clashes.ts';
import { collectionIn, type LarderState, openConflicts } from './state.ts';

export function mergeNotesOf(state: LarderState): MergeNote[] {
  const joined = [...new Set(state.groups.values())].flatMap(
    ({ id, name, parts, isRejoined }): MergeNote[] => {
      if (parts.length > 1)
        return [
          {
            id,
            kind: 'joined',
            text: `${parts.length} collections named ${name} were made apart, and are now one.`,
          },
        ];
      const text = `The collections named ${name} were kept apart on one device, while another changed them as one. They stay one.`;
      return isRejoined ? [{ id, kind: 'rejoined', text }] : [];
    },
  );
  const conflicts = openConflicts(state).map(({ id, kept, other }): MergeNote => {
    const collection = 'collectionId' in kept ? collectionIn(state, kept.collectionId) : undefined;
    const file = 'importId' in kept ? kept.importId : 'mark' in kept ? kept.mark.importId : '';
    const place = collection
      ? ` ${kept.type.endsWith('-collection') || kept.type === 'set-currency' ? 'of' : 'in'} ${collection.name}`
      : '';
    const subject = subjectOf(kept, collection?.imports.get(file)?.name) + place;
    if (isDeletion(other.change))
      return {
        id,
        kind: 'deletion',
        text: `${subject} was changed on one device and deleted on another. It stays.`,
      };
    const isCopied = other.change.type === 'save-query';
    return {
      id,
      kind: isCopied ? 'copy' : 'conflict',
      text: `${subject} was changed on two devices. ${isCopied ? `The other version is saved beside it.` : 'The later change counts.'}`,
      differences: differences(inWords(kept), inWords(other.change)),
    };
  });
  const matches = [...state.collections.values()].flatMap((collection): MergeNote[] => {
    const clashes = openMatchClashes(state, collection);
    const sentences = MATCH_CLASHES.flatMap(([verdict, what, outcome]) => {
      const count = clashes.filter((clash) => clash.verdict === verdict).length;
      const [were, stay] = count === 1 ? ['pair was', 'It stays'] : ['pairs were', 'They stay'];
      return count > 0
        ? `In ${collection.name}, ${count} ${were} ${what} on another. ${stay} ${outcome}.`
        : [];
    });
    return clashes.length > 0 ? [{ id: collection.id, kind: 'matches', text: sentences.join(' ') }] : [];
  });
  return [...joined, ...conflicts, ...matches];
}

const MATCH_CLASHES = [
  ['different', 'accepted on one device and rejected', 'rejected'],
  ['other-pack', 'linked on one device and called other packs', 'under Linked, as other packs'],
] as const;

function subjectOf(change: Change, fileName = 'a file'): string {
  if ('recipe' in change) return `The recipe ${change.recipe.name}`;
  if ('lookup' in change) return `The table ${change.lookup.name}`;
  if ('query' in change) return `The query ${change.query.name}`;
  if ('view' in change) return `The view ${change.view.name}`;
  if ('basket' in change) return `The basket ${change.basket.name}`;
  if (change.type === 'set-own-source') return 'Your own shop';
  if (change.type === 'follow-field') return 'The followed field';
  if ('fetcher' in change) return `The fetcher ${change.fetcher.name}`;
  if ('site' in change) return `The price rule for ${change.site}`;
  if ('rate' in change) return `The rate of ${change.rate.currency} on ${isoDay(change.rate.day)}`;
  if ('mark' in change) return `The verdict on a price in ${fileName}`;
  if (change.type === 'edit-import') return `The file ${fileName}`;
  if (change.type === 'rename-collection') return 'The name';
  if (change.type === 'set-currency') return 'The reporting currency';
  return change.type.endsWith('-rule') ? 'An alert rule' : 'Something that has since been deleted';
}

const inWords = (change: Change) =>
  change.type === 'set-site-rule'
    ? { price: change.rule?.locators.map(describeLocator).join('; '), currency: change.rule?.currency }
    : change;

const UNSHOWN = ['type', 'before', 'collectionId', 'recipeId'];

function differences(
  kept: unknown,
  other: unknown,
  path: string[] = [],
): NonNullable<MergeNote['differences']> {
  if (jsonOf(kept) === jsonOf(other)) return [];
  const isObject = (value: unknown): value is Record<string, unknown> =>
    typeof value === 'object' && value !== null && !Array.isArray(value);
  if (path.at(-1) === 'list') {
    const spell = (list: unknown) => `${isObject(list) ? list.count : 0} URLs`;
    return [{ setting: 'list', kept: spell(kept), other: spell(other) }];
  }
  if (path.join() === 'lookup' && isObject(kept) && isObject(other)) {
    const spell = ({ fileName, rowCount, size }: typeof kept) =>
      `${fileName}, ${rowCount} rows, ${size} bytes`;
    return [{ setting: 'file', kept: spell(kept), other: spell(other) }];
  }
  if (isObject(kept) && isObject(other))
    return Object.keys({ ...kept, ...other })
      .filter((key) => path.length > 0 || !UNSHOWN.includes(key))
      .flatMap((key) => differences(kept[key], other[key], [...path, key]));
  const spell = (value: unknown) =>
    typeof value === 'string' ? value : value === undefined ? 'nothing' : jsonOf(value);
  return [{ setting: path.slice(Number(path.length > 1)).join('.'), kept: spell(kept), other: spell(other) }];
}
