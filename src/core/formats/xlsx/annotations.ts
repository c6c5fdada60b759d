/** What a sheet says about its cells after its last row. */
import { unzip, type Zip } from '../zip.ts';
import { type Range, rangeOf } from './references.ts';
import { parserFor, visit } from './xml.ts';

const END_OF_ROWS = /<\/(?:\w+:)?sheetData>/;
const LONGEST_END = 40;

export interface Annotations {
  merges: Range[];
  links: (Range & { address: string })[];
}

/** Both lists are in order of their top rows. */
export async function annotationsOf(zip: Zip, path: string): Promise<Annotations> {
  const targets = new Map<string | undefined, string | undefined>();
  await visit(zip, path.replace(/[^/]+$/, '_rels/$&.rels'), {
    open: (_, { Id, Target }) => targets.set(Id, Target),
  });
  const { merges, links }: Annotations = { merges: [], links: [] };
  const parser = parserFor({
    open(name, { ref = '', location, ...others }) {
      if (name === 'mergeCell') merges.push(rangeOf(ref));
      if (name !== 'hyperlink') return;
      const id = Object.entries(others).find(([key]) => key.endsWith(':id'))?.[1];
      const target = id && targets.get(id);
      if (target) links.push({ ...rangeOf(ref), address: location ? `${target}#${location}` : target });
    },
  });
  for await (const text of afterRows(zip, path)) parser.write(text);
  const byTop = (a: Range, b: Range) => a.top - b.top;
  return { merges: merges.sort(byTop), links: links.sort(byTop) };
}

/** The rows are unzipped but not parsed, which would take many times as long. */
async function* afterRows(zip: Zip, path: string): AsyncGenerator<string> {
  const entry = zip.get(path);
  if (!entry) return;
  const decoder = new TextDecoder();
  let before: string | undefined = '';
  for await (const chunk of unzip(entry)) {
    const text: string = (before ?? '') + decoder.decode(chunk, { stream: true });
    const start: number = before === undefined ? 0 : text.search(END_OF_ROWS);
    before = start === -1 ? text.slice(-LONGEST_END) : undefined;
    if (start !== -1) yield text.slice(start);
  }
}
