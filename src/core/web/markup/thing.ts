/** A text is read only if it is asked for, since most of what a page marks up is not wanted. */
type Property = Thing | (() => string);

/** `https://schema.org/priceCurrency`, `schema:priceCurrency` and `pricecurrency` are one term. */
export const termOf = (name: string) =>
  name.slice(Math.max(...[...'/:#'].map((mark) => name.lastIndexOf(mark))) + 1).toLowerCase();

/** A schema.org item, whichever syntax it came in. Its types and property names are {@link termOf} terms. */
export class Thing {
  readonly #properties = new Map<string, Property[]>();
  /** The item that this one only refers to. */
  definition?: Thing;

  constructor(readonly types: readonly string[]) {}

  add(name: string, value: Property): void {
    const values = this.#properties.get(termOf(name));
    if (values) values.push(value);
    else this.#properties.set(termOf(name), [value]);
  }

  is(type: RegExp): boolean {
    return this.types.some((one) => type.test(one));
  }

  has(...names: string[]): boolean {
    return names.some((name) => this.#properties.has(name));
  }

  /** The first text that is not empty, under the first of the names that has one. */
  text(...names: string[]): string | undefined {
    for (const value of names.flatMap((name) => this.#properties.get(name) ?? [])) {
      const text = value instanceof Thing ? '' : value();
      if (text) return text;
    }
    return undefined;
  }

  /** A value that may be given as text, or as an item with a name. */
  label(name: string): string | undefined {
    return this.text(name) ?? this.things(name)[0]?.text('name');
  }

  /** A member of an enumeration, such as `https://schema.org/InStock`. */
  member(name: string): string | undefined {
    return this.text(name) ?? this.things(name)[0]?.text('@id', 'name');
  }

  members(name: string): string[] {
    return (this.#properties.get(name) ?? []).flatMap(
      (value) => (value instanceof Thing ? value.text('@id', 'name') : value()) || [],
    );
  }

  things(...names: string[]): Thing[] {
    return names
      .flatMap((name) => this.#properties.get(name) ?? [])
      .flatMap((value) => (value instanceof Thing ? (value.definition ?? value) : []));
  }

  /** The items written inside this one, with no reference followed. */
  *parts(): Generator<[name: string, part: Thing]> {
    for (const [name, values] of this.#properties) {
      for (const value of values) if (value instanceof Thing) yield [name, value];
    }
  }
}
