import { memoized } from '../clean/memo.ts';
import { isObject } from '../recipe/paths.ts';
import type { RawRecord } from '../values.ts';
import { spreadOf } from './stats.ts';

const MAX_DEPTH = 6;
/** An object with more keys than this is a map from data to data, such as a table of specifications. */
const MAX_KEYS = 60;
const MAX_FIELDS = 500;
const RECORDS_WALKED = 1000;
const ELEMENTS_WALKED = 5;

export interface Leaf {
  /** The same for every spelling: dotted, and without positions in lists. */
  path: string;
  /** The path as a recipe must spell it to read these records. */
  from: string;
}

interface Node {
  from: string;
  /** Something other than null or an object was found here. */
  holdsValue: boolean;
  /** The records spell this as one object, so a recipe can read it whole. */
  nested: boolean;
  children: Map<string, Node>;
}

/** The places in the records that hold values, in the order in which they first appear. */
export function leavesOf(records: readonly RawRecord[]): Leaf[] {
  const root = emptyNode('');
  for (const record of representatives(records)) {
    for (const [key, value] of Object.entries(record)) {
      if (root.children.size >= MAX_FIELDS && !root.children.has(key)) continue;
      const node = segmentsOf(key).reduce((parent, segment) => childOf(parent, segment, key), root);
      if (!node.holdsValue && !node.nested) node.from = key;
      visit(node, value, 1);
    }
  }
  return [...root.children]
    .flatMap(([segment, node]) => leavesUnder(node, segment))
    .filter(({ from }) => from)
    .slice(0, MAX_FIELDS);
}

/** The sorted leaf paths that describe a file's shape. */
export function pathsOf(records: readonly RawRecord[]): string[] {
  return [...new Set(leavesOf(records).map(({ path }) => path))].sort();
}

/** Whether two files are plausibly from one scraper, whose optional fields come and go. */
export function sameShape(a: readonly string[], b: readonly string[]): boolean {
  const [ours, theirs] = [topLevelOf(a), topLevelOf(b)];
  const shared = [...ours].filter((name) => theirs.has(name)).length;
  const [fewer, more] = [Math.min(ours.size, theirs.size), Math.max(ours.size, theirs.size)];
  return shared > 0 && shared >= 0.75 * fewer && shared >= 0.5 * more;
}

/** A recipe's `from` as {@link pathsOf} spells it. */
export function shapePathOf(from: string): string {
  return segmentsOf(from).join('.');
}

/** An optional object counts once, however many leaves it brings. */
function topLevelOf(paths: readonly string[]): Set<string> {
  return new Set(paths.map((path) => path.toLowerCase().split('.')[0] ?? ''));
}

/** A sample of the records, plus every record that has a new top-level key. */
function representatives(records: readonly RawRecord[]): RawRecord[] {
  const seen = new Set<string>();
  const novel = records.filter((record) => {
    const known = seen.size;
    for (const key in record) seen.add(key);
    return seen.size > known;
  });
  return [...novel, ...spreadOf(records, RECORDS_WALKED)];
}

const segmentsOf = memoized((key): readonly string[] => {
  const [first = '', ...rest] = key.replace(/\[(\d+)\]/g, '.$1').split(/(?<=\S)[./](?=\S)/);
  return [first, ...rest.filter((segment) => !/^\d+$/.test(segment))];
});

function emptyNode(from: string): Node {
  return { from, holdsValue: false, nested: false, children: new Map() };
}

function childOf(parent: Node, segment: string, from: string): Node {
  const child = parent.children.get(segment) ?? emptyNode(from);
  parent.children.set(segment, child);
  return child;
}

function visit(node: Node, value: unknown, depth: number): void {
  if (value === null || value === undefined) return;
  if (depth < MAX_DEPTH && Array.isArray(value)) {
    for (const element of value.slice(0, ELEMENTS_WALKED)) visit(node, element, depth + 1);
  } else if (depth < MAX_DEPTH && isObject(value) && !isMongoWrapper(value)) {
    node.nested = true;
    for (const [key, inner] of Object.entries(value)) {
      if (node.children.size > MAX_KEYS) return;
      visit(childOf(node, key, `${node.from}.${key}`), inner, depth + 1);
    }
  } else node.holdsValue = true;
}

function isMongoWrapper(value: RawRecord): boolean {
  const keys = Object.keys(value);
  return keys.length === 1 && /^\$(oid|date|number\w+)$/.test(keys[0] ?? '');
}

function leavesUnder(node: Node, path: string): Leaf[] {
  const own = { path, from: node.from };
  if (node.children.size === 0 || isMap(node)) return [own];
  const below = [...node.children].flatMap(([segment, child]) => leavesUnder(child, `${path}.${segment}`));
  return node.holdsValue ? [own, ...below] : below;
}

function isMap({ nested, children }: Node): boolean {
  return nested && (children.size > MAX_KEYS || [...children.keys()].every((key) => /^\d/.test(key)));
}
