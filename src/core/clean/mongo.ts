const WRAPPER = /^\$(?:oid|date|uuid|symbol|number(?:Int|Long|Double|Decimal))$/;
/** A double holds any decimal of this many digits. */
const EXACT_DIGITS = 15;

/** The value inside one of MongoDB's Extended JSON wrappers. Any other value is returned as it is. */
export function unwrapMongo(value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  const [entry, another] = Object.entries(value);
  if (!entry || another || !WRAPPER.test(entry[0])) return value;
  const [wrapper, inner] = entry;
  if (wrapper === '$date') {
    const time = unwrapMongo(inner);
    return typeof time === 'number' ? new Date(time) : time;
  }
  // As text, 1.459 could be taken for thousands.
  const isNumber = wrapper.startsWith('$number') && typeof inner === 'string';
  return isNumber && inner.replace(/\D/g, '').length <= EXACT_DIGITS ? Number(inner) : inner;
}
