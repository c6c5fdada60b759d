/** Extends a checksum by a text. It tells when something has changed, and is no defence against forgery. */
export function checksum(start: number, text: string): number {
  let sum = start;
  // The modulus is small enough for every step to be exact.
  for (let at = 0; at < text.length; at++) sum = (sum * 65_599 + text.charCodeAt(at)) % 137_000_000_029;
  return sum;
}
