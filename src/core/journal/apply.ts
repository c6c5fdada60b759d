import { checksum } from '../checksum.ts';
import { pairKey, strictestOf } from '../matching/decisions.ts';
import { versionOf } from '../web/site-rules/rule.ts';
import type { Collection } from './collection.ts';
import type { CollectionChange, JournalEntry } from './entries.ts';
import { addMark } from './marks.ts';
import { batchOf, grow, withEdit } from './parts.ts';

/** Which collections there are, and their names, is decided before this. */
export function apply(
  collection: Collection,
  change: CollectionChange,
  { clock, device, at }: JournalEntry,
): void {
  switch (change.type) {
    case 'set-recipe': {
      const old = collection.recipes.get(change.recipeId);
      const earlier = old ? [{ recipe: old.recipe, savedAt: old.savedAt }, ...old.earlier] : [];
      collection.recipes.set(change.recipeId, {
        id: change.recipeId,
        recipe: { ...change.recipe },
        savedAt: at,
        earlier,
      });
      if (change.isRetired) collection.deletedRecipes.add(change.recipeId);
      else collection.deletedRecipes.delete(change.recipeId);
      break;
    }
    case 'delete-recipe':
      collection.deletedRecipes.add(change.recipeId);
      break;
    case 'add-import':
      // If two devices import the same file, the first import fixes its time.
      if (!collection.imports.has(change.import.id)) {
        collection.imports.set(change.import.id, { ...change.import, tails: [], importedAt: at });
        collection.batches.add(batchOf(change.import));
        collection.imports.delete(change.import.replaces ?? '');
      }
      break;
    case 'edit-import': {
      const edited = collection.imports.get(change.importId);
      if (!edited) break;
      const renames = change.edit.source === undefined ? edited.renames : (change.edit.renames ?? null);
      const tails = edited.tails.map((tail) =>
        change.edit.shifts === null ? withEdit(tail, { shifts: null }) : tail,
      );
      collection.imports.set(edited.id, { ...withEdit(edited, change.edit), tails, renames });
      break;
    }
    case 'grow-import': {
      grow(collection.imports, change.importId, change.tail);
      const grown = collection.imports.get(change.importId);
      if (grown) collection.imports.set(grown.id, { ...grown, importedAt: at });
      collection.batches.add(batchOf(change.tail));
      break;
    }
    case 'shorten-import': {
      const log = collection.imports.get(change.importId);
      if (log) collection.imports.set(log.id, { ...log, tails: log.tails.slice(0, change.tails) });
      break;
    }
    case 'remove-import':
      collection.imports.delete(change.importId);
      break;
    case 'set-lookup':
      collection.lookups.set(change.lookup.name, change.lookup);
      collection.deletedLookups.delete(change.lookup.name);
      break;
    case 'delete-lookup':
      if (change.reason === 'lost') collection.lookups.delete(change.name);
      else collection.deletedLookups.add(change.name);
      break;
    case 'set-mark': {
      const recipeId = collection.imports.get(change.mark.importId)?.recipeId ?? '';
      addMark(collection.marks, change.mark, collection.recipes.get(recipeId)?.recipe);
      break;
    }
    case 'save-query':
      collection.queries.set(change.query.id, change.query);
      break;
    case 'delete-query':
      collection.queries.delete(change.queryId);
      break;
    case 'save-view':
      collection.views.set(change.view.id, change.view);
      break;
    case 'delete-view':
      collection.views.delete(change.viewId);
      break;
    case 'follow-field':
      collection.followed = change.field;
      break;
    case 'set-fetcher': {
      const { fetcherId, recipeId = fetcherId, fetcher, list, unlisted } = change;
      const old = collection.fetchers.get(fetcherId);
      const since = old?.fetcher.schedule.mode === fetcher.schedule.mode ? old.since : at;
      collection.fetchers.set(fetcherId, { id: fetcherId, recipeId, fetcher, list, unlisted, since });
      break;
    }
    case 'delete-fetcher':
      collection.fetchers.delete(change.fetcherId);
      break;
    case 'set-site-rule': {
      const rules = new Map(collection.siteRules);
      if (change.rule) rules.set(change.site, change.rule);
      else rules.delete(change.site);
      collection.siteRules = rules;
      if (change.rule) collection.siteRuleVersions.set(versionOf(change.rule), change.rule);
      break;
    }
    case 'list-due':
      collection.dueLists = [...collection.dueLists, { at, list: change.list }];
      break;
    case 'set-currency':
      collection.currency = change.currency;
      break;
    case 'accept-level': {
      const days = new Set(collection.levels.get(change.source));
      if (change.accepted) days.add(change.day);
      else days.delete(change.day);
      collection.levels.set(change.source, days);
      break;
    }
    case 'retire-source':
      if (change.day === null) collection.retired.delete(change.source);
      else collection.retired.set(change.source, change.day);
      break;
    case 'link-items':
      collection.links = linked(collection.links, change.itemIds);
      collection.matchesKey = checksum(collection.matchesKey, `link ${change.itemIds}`);
      break;
    case 'unlink-item':
      collection.links = collection.links.map(
        (link) => new Set([...link].filter((id) => id !== change.itemId)),
      );
      collection.matchesKey = checksum(collection.matchesKey, `unlink ${change.itemId}`);
      break;
    case 'decide-matches': {
      const { pairs, verdict } = change;
      const entry = `${clock}:${device}:${at}`;
      for (const key of pairs.map(pairKey)) {
        if (verdict !== 'same')
          collection.objections.set(key, [...(collection.objections.get(key) ?? []), { entry, verdict }]);
        collection.verdicts.set(key, strictestOf(collection.objections.get(key) ?? []) ?? verdict);
      }
      collection.matchesKey = checksum(collection.matchesKey, `${verdict} ${pairs}`);
      break;
    }
    case 'lift-objections': {
      const lifted = new Set(change.entries);
      for (const key of change.pairs.map(pairKey)) {
        const before = collection.objections.get(key) ?? [];
        const standing = before.filter(({ entry }) => !lifted.has(entry));
        const verdict = strictestOf(standing);
        collection.objections.set(key, standing);
        if (verdict) collection.verdicts.set(key, verdict);
        else if (before.length > 0) collection.verdicts.delete(key);
      }
      collection.matchesKey = checksum(collection.matchesKey, `lift ${change.pairs} ${change.entries}`);
      break;
    }
    case 'set-own-source':
      collection.ownSource = change.source ?? undefined;
      break;
    case 'save-basket':
      collection.baskets.set(change.basket.id, change.basket);
      break;
    case 'delete-basket':
      collection.baskets.delete(change.basketId);
      break;
    case 'arrange-cards':
      collection.arrangement = change.arrangement;
      break;
    case 'save-rule': {
      const old = change.keepsAlerts ? collection.rules.get(change.rule.id) : undefined;
      collection.rules.set(change.rule.id, {
        ...change.rule,
        afterBatches: old?.afterBatches ?? collection.batches.size,
      });
      break;
    }
    case 'delete-rule':
      collection.rules.delete(change.ruleId);
      break;
    case 'send-alerts':
      for (const batch of change.batches) collection.sentBatches.add(batch);
      break;
    case 'read-alerts':
      for (const batch of change.batches) collection.readBatches.add(batch);
      break;
  }
}

function linked(links: Set<string>[], itemIds: string[]): Set<string>[] {
  const joined = links.filter((link) => itemIds.some((id) => link.has(id)));
  const whole = new Set([...itemIds, ...joined.flatMap((link) => [...link])]);
  return [...links.filter((link) => !joined.includes(link)), whole];
}
