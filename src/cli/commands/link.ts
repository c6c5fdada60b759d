import { LarderError } from '../../core/errors.ts';
import type { Given, Outcome } from '../command.ts';
import { addressAt, linkFor, portOf } from '../server/link.ts';
import { PrivateFolder } from '../server/private-folder.ts';
import { Secret } from '../server/secret.ts';

export async function run(given: Given): Promise<Outcome> {
  const port = portOf(given);
  const { link, reason } = await linkFor(new Secret(new PrivateFolder()), port);
  if (!link) throw new LarderError(reason);
  return { data: { address: addressAt(port), link }, text: link };
}
