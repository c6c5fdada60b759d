/**
 * A change that replaces a value says what that value was `before`. If it is something else by then, another device
 * has edited it too. The two edits are combined, or else the later counts and the other is kept as a conflict.
 */
import { DEFAULT_RULE } from '../alerts/rule.ts';
import { jsonOf } from '../clean/json.ts';
import { namesIn } from '../formula/names.ts';
import type { Recipe } from '../recipe/schema.ts';
import { combinedRules } from '../web/site-rules/combine.ts';
import { siteRuleSchema } from '../web/site-rules/rule.ts';
import { type Change, changeSchema, type EntryId } from './entries.ts';
import { typedRateId } from './larder-wide.ts';

/** These mean something only as a whole. */
const INDIVISIBLE = ['list', 'rules', 'schedule', 'trigger', 'chart', 'source', 'rate', 'mark', 'lookup'];

interface Version {
  change: Change;
  at: number;
}

export interface Conflict {
  id: string;
  /** For a query: the id under which the other version is saved. */
  copyId: string;
  /** What the two edits began from. */
  base: unknown;
  /** The edit that does not count, as its device wrote it. */
  written: Change;
  /** What would count if that edit had been the later. */
  other: Version;
}

interface Value extends Version {
  conflicts: Conflict[];
}

/**
 * What a change replaces, if it replaces anything. `groupId` is the collection that it has become part of. What
 * every collection has of its own is no conflict between two that are merged. */
function targetOf(change: Change, groupId: string | undefined): string | undefined {
  switch (change.type) {
    case 'set-recipe':
      return `recipe ${groupId} ${change.recipeId}`;
    case 'save-query':
    case 'delete-query':
      return `query ${groupId} ${'query' in change ? change.query.id : change.queryId}`;
    case 'save-view':
    case 'delete-view':
      return `view ${groupId} ${'view' in change ? change.view.id : change.viewId}`;
    case 'save-basket':
    case 'delete-basket':
      return `basket ${groupId} ${'basket' in change ? change.basket.id : change.basketId}`;
    case 'set-own-source':
      return `own source ${change.collectionId}`;
    case 'set-lookup':
    case 'delete-lookup':
      return `lookup ${groupId} ${'lookup' in change ? change.lookup.name : change.name}`;
    case 'follow-field':
      return `followed ${change.collectionId}`;
    case 'save-rule':
    case 'delete-rule': {
      const ruleId = 'rule' in change ? change.rule.id : change.ruleId;
      return `rule ${ruleId === DEFAULT_RULE.id ? change.collectionId : groupId} ${ruleId}`;
    }
    case 'set-fetcher':
    case 'delete-fetcher':
      return `fetcher ${groupId} ${change.fetcherId}`;
    case 'set-site-rule':
      return `site rule ${groupId} ${change.site}`;
    case 'set-rate':
    case 'unset-rate':
      return `rate ${typedRateId('rate' in change ? change.rate : change)}`;
    case 'set-currency':
      return `currency ${change.collectionId}`;
    case 'rename-collection':
      return `name ${change.collectionId}`;
    case 'edit-import':
      return `import ${groupId} ${change.importId} ${Object.keys(change.edit)
        .filter((key) => key !== 'renames')
        .sort()}`;
    case 'set-mark':
      return `mark ${groupId} ${jsonOf({ ...change.mark, suspect: null })}`;
    default:
      return undefined;
  }
}

/** All that a change says, but for where it applies and what it followed. */
function contentOf(change: Change | undefined): unknown {
  return change ? { ...change, collectionId: null, before: null } : null;
}

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
export const isDeletion = ({ type, rule }: { type?: unknown; rule?: unknown }) =>
  /^(delete|unset)-/.test(String(type)) || rule === null;
const same = (a: unknown, b: unknown) => jsonOf(a) === jsonOf(b);

export class EditedValues {
  constructor(readonly values: Map<string, Value> = new Map()) {}

  /** The change as it is to be recorded. */
  stamped(change: Change, groupId: string | undefined): Change {
    const target = targetOf(change, groupId);
    return target ? { ...change, before: contentOf(this.values.get(target)?.change) } : change;
  }

  /** The changes to apply in place of a recorded one. */
  resolve(
    change: Change,
    groupId: string | undefined,
    entry: EntryId & { at: number },
    index: number | string,
  ): Change[] {
    const target = targetOf(change, groupId);
    if (!target) return [change];
    const edit = { change, at: entry.at };
    const current = this.values.get(target);
    // The device whose edit did not count may have gone on from it.
    const continued = current?.conflicts.find(({ written }) => same(contentOf(written), change.before));
    // Format 1 did not say what a change followed, and a restore may have withdrawn a deletion that it followed.
    const followsUnknown =
      change.before === undefined || (!continued && isObject(change.before) && isDeletion(change.before));
    if (!current || followsUnknown || same(change.before, contentOf(current.change))) {
      this.values.set(target, { ...edit, conflicts: current?.conflicts ?? [] });
      return [change];
    }
    const id = `${entry.clock}-${index}-${entry.device.slice(0, 36)}`;
    const { copyId = id, base = change.before } = continued ?? {};
    const [later, earlier] = ranked(current, edit);
    const [ours, theirs] = [combinedChange(base, later, earlier), combinedChange(base, earlier, later)];
    const agree = ours && same(contentOf(ours), contentOf(theirs));
    // A query's chart and a fetcher's list belong with the rest of their version, so a clash leaves those whole.
    const isCombined =
      ours && theirs && (agree || change.type === 'set-recipe' || change.type === 'set-site-rule');
    const kept = { change: isCombined ? ours : later.change, at: later.at };
    const other = agree ? undefined : { change: isCombined ? theirs : earlier.change, at: earlier.at };
    const conflicts = current.conflicts.filter((conflict) => conflict !== continued);
    if (other) conflicts.push({ id, copyId, base, written: earlier.change, other });
    this.values.set(target, { ...kept, conflicts });

    // A recipe and a site's rule keep each version. A query is kept as a copy, which the user may have edited since.
    const version =
      ['set-recipe', 'set-site-rule'].includes(change.type) && kept.change !== change ? [change] : [];
    const copy = other && copyOf(other.change, copyId);
    const before = contentOf(continued && copyOf(continued.other.change, copyId));
    return [
      ...version,
      kept.change,
      ...(copy ? this.resolve({ ...copy, before }, groupId, entry, `${index}c`) : []),
    ];
  }
}

const copyOf = (change: Change, id: string): Change | undefined =>
  change.type === 'save-query'
    ? { ...change, query: { ...change.query, id, name: `${change.query.name} (other version)` } }
    : undefined;

/** An edit outlives a deletion that did not know of it. Otherwise the later counts, by the devices' clocks. */
function ranked(current: Version, edit: Version): [kept: Version, other: Version] {
  const isKept = isDeletion(current.change) || (!isDeletion(edit.change) && edit.at >= current.at);
  return isKept ? [edit, current] : [current, edit];
}

function combinedChange(base: unknown, { change }: Version, other: Version): Change | undefined {
  if (change.type !== other.change.type) return undefined;
  if (
    change.type === 'set-site-rule' &&
    other.change.type === change.type &&
    change.rule &&
    other.change.rule
  ) {
    const before = siteRuleSchema.safeParse(isObject(base) && base.rule).data;
    return { ...change, rule: combinedRules(before, change.rule, other.change.rule) };
  }
  const both = combined(base, contentOf(change), contentOf(other.change));
  // Two edits that are sound apart may not be together, as when one removes the field that the other makes the key.
  const parsed = isObject(both)
    ? changeSchema.safeParse({ ...both, collectionId: Reflect.get(change, 'collectionId') }).data
    : undefined;
  return parsed?.type === 'set-recipe' && lacksUsedField(parsed.recipe) ? undefined : parsed;
}

function lacksUsedField({ fields }: Recipe): boolean {
  const names = Object.keys(fields).map((name) => name.toLowerCase());
  return Object.values(fields).some(({ formula = '' }) =>
    namesIn(formula).some((name) => !names.includes(name)),
  );
}

/** Each side's changes to `base`, and ours where both changed the same part. */
function combined(base: unknown, ours: unknown, theirs: unknown, name = ''): unknown {
  if (same(base, ours)) return theirs;
  // Earlier entries lack it.
  if (name === 'unlisted' && base === undefined) return combined({}, ours, theirs ?? {}, name);
  if (!isObject(base) || !isObject(ours) || !isObject(theirs) || INDIVISIBLE.includes(name)) return ours;
  const parts = Object.keys({ ...ours, ...theirs }).map((key) => [
    key,
    combined(base[key], ours[key], theirs[key], name === 'fields' ? '' : key),
  ]);
  return Object.fromEntries(parts.filter(([, part]) => part !== undefined));
}
