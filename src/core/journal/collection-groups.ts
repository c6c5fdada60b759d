/** Which collections there are. Those that devices created apart under one name are one, and so are those merged. */
import type { Change } from './entries.ts';

export interface CollectionGroup {
  /** That of the member that was created first. */
  id: string;
  name: string;
  members: string[];
  /** The first member of each part that only the name joins to the others. Renaming it parts them again. */
  parts: string[];
  /** True after a rename that was to part it from a namesake, until the next rename. */
  wasKeptApart?: boolean;
  /** One device kept the members apart, while another changed them as one. */
  isRejoined?: boolean;
}

export const changesGroups = ({ type }: Change) => type.endsWith('-collection');

/** By the id of each member. A group is deleted only once all its members are. */
export function groupsAfter(changes: readonly Change[]): Map<string, CollectionGroup> {
  const groups = new Map<string, CollectionGroup>();
  const deleted = new Set<string>();
  /** The name that was given last is the one that a merged group keeps. */
  const namesGiven: string[] = [];
  function join(into: CollectionGroup, other: CollectionGroup, by: 'name' | 'merge'): void {
    const members = [...groups.keys()].filter((id) => groups.get(id) === into || groups.get(id) === other);
    const [id = into.id] = members;
    const name = namesGiven.findLast((given) => given === into.name || given === other.name) ?? into.name;
    const parts = by === 'name' ? [...into.parts, ...other.parts] : [id];
    const isRejoined = into.isRejoined || (by === 'merge' && other.wasKeptApart);
    const joined = { id, name, members, parts, isRejoined };
    for (const member of members) groups.set(member, joined);
  }
  function rename(group: CollectionGroup, name: string, apartFrom: string | undefined): void {
    group.isRejoined = apartFrom !== undefined && group.members.includes(apartFrom);
    if (group.isRejoined) return;
    Object.assign(group, { name, wasKeptApart: apartFrom !== undefined });
    if (!apartFrom) namesGiven.push(name);
  }

  for (const change of changes) {
    if (!('collectionId' in change)) continue;
    const id = change.collectionId;
    const group = groups.get(id);
    const into = change.type === 'merge-collection' && groups.get(change.into);
    if (change.type === 'create-collection' && (!group || deleted.delete(id)))
      groups.set(id, group ?? { id, name: change.name, members: [id], parts: [id] });
    else if (change.type === 'rename-collection' && group) rename(group, change.name, change.apartFrom);
    else if (change.type === 'delete-collection' && group) deleted.add(id);
    else if (into && group) join(into, group, 'merge');
  }
  for (const [id, { members }] of groups)
    if (members.every((member) => deleted.has(member))) groups.delete(id);

  const idsByName = new Map<string, string>();
  for (const group of new Set(groups.values())) {
    const namesake = groups.get(idsByName.get(group.name) ?? '');
    if (namesake) join(namesake, group, 'name');
    idsByName.set(group.name, group.id);
  }
  return groups;
}
