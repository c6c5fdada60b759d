/** Which collections there are. Those that devices created apart under one name are one, and so are those merged. */
import type { Change } from './entries.ts';

export interface CollectionGroup {
  /** That of the member that was created first. */
  id: string;
  name: string;
  members: string[];
  /** False while only the name joins them. Renaming a member then parts them again. */
  isSettled: boolean;
}

export const changesGroups = ({ type }: Change) => type.endsWith('-collection');

/** By the id of each member. A group is deleted only once all its members are. */
export function groupsAfter(changes: readonly Change[]): Map<string, CollectionGroup> {
  const groups = new Map<string, CollectionGroup>();
  const deleted = new Set<string>();
  /** The name that was given last is the one that a merged group keeps. */
  const namesGiven: string[] = [];
  function join(into: CollectionGroup, other: CollectionGroup, isSettled: boolean): void {
    const ids = [...groups.keys()].filter((id) => groups.get(id) === into || groups.get(id) === other);
    const name = namesGiven.findLast((given) => given === into.name || given === other.name) ?? into.name;
    const joined = { id: ids[0] ?? into.id, name, members: ids, isSettled };
    for (const id of ids) groups.set(id, joined);
  }

  for (const change of changes) {
    if (!('collectionId' in change)) continue;
    const id = change.collectionId;
    const group = groups.get(id);
    if (change.type === 'rename-collection') namesGiven.push(change.name);
    const into = change.type === 'merge-collection' && groups.get(change.into);
    if (change.type === 'create-collection' && (!group || deleted.delete(id)))
      groups.set(id, group ?? { id, name: change.name, members: [id], isSettled: true });
    else if (change.type === 'rename-collection' && group) group.name = change.name;
    else if (change.type === 'delete-collection' && group) deleted.add(id);
    else if (into && group) join(into, group, true);
  }
  for (const [id, { members }] of groups)
    if (members.every((member) => deleted.has(member))) groups.delete(id);

  const idsByName = new Map<string, string>();
  for (const group of new Set(groups.values())) {
    const namesake = groups.get(idsByName.get(group.name) ?? '');
    if (namesake) join(namesake, group, false);
    idsByName.set(group.name, group.id);
  }
  return groups;
}
