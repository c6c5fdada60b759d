/** What libpq's `sslmode` and certificates mean, in the terms of Node's TLS. */
import { isIP } from 'node:net';
import { type ConnectionOptions, checkServerIdentity, type PeerCertificate } from 'node:tls';
import { LarderError } from '../../core/errors.ts';
import type { Server, Settings } from './settings.ts';
import { tlsFile } from './user-files.ts';

/** Whether each try at a server is with TLS. */
export function triesFor({ sslmode }: Settings, { host }: Server): boolean[] {
  if (sslmode === 'disable' || host.startsWith('/')) return [false];
  return sslmode === 'allow' ? [false, true] : sslmode === 'prefer' ? [true, false] : [true];
}

export function tlsOptionsFor(settings: Settings, { name }: Server): ConnectionOptions {
  const { sslmode, sslrootcert } = settings;
  const trustsSystem = sslrootcert === 'system';
  const ca = trustsSystem ? undefined : tlsFile(sslrootcert, 'root.crt');
  // With no file at all, verify-full trusts the public authorities. Without the name's check, that would prove nothing.
  if (!ca && !trustsSystem && (sslmode === 'verify-ca' || (sslmode === 'verify-full' && sslrootcert)))
    throw new LarderError(
      `sslmode=${sslmode} needs a root certificate, and there is no file ${sslrootcert ?? '~/.postgresql/root.crt'}`,
    );
  const cert = tlsFile(settings.sslcert, 'postgresql.crt');
  const key = cert && tlsFile(settings.sslkey, 'postgresql.key');
  if (cert && !key) throw new LarderError('the client certificate has no key. Name its file with sslkey');
  return {
    ca,
    crl: ca && tlsFile(settings.sslcrl, 'root.crl'),
    cert,
    key,
    passphrase: settings.sslpassword,
    minVersion: settings.minTls,
    maxVersion: settings.maxTls,
    servername: isIP(name) ? undefined : name,
    // A root certificate is used in every mode.
    rejectUnauthorized: ca !== undefined || sslmode === 'verify-full',
    checkServerIdentity: (_, certificate) =>
      sslmode !== 'verify-full' || namesAddress(certificate, name)
        ? undefined
        : checkServerIdentity(name, certificate),
  };
}

/** Unlike Node, libpq also finds an IP address where a certificate has a name. */
function namesAddress({ subject, subjectaltname = '' }: PeerCertificate, host: string): boolean {
  const isCommonName = subject?.CN === host && !subjectaltname.includes('IP Address:');
  return isIP(host) !== 0 && (isCommonName || subjectaltname.split(', ').includes(`DNS:${host}`));
}
