/** The command's side of pairing: its parts, and the routes that reach them. */
import { randomUUID } from 'node:crypto';
import { isAbsolute, relative, resolve } from 'node:path';
import { buffer } from 'node:stream/consumers';
import * as z from 'zod/mini';
import { LarderError, messageOf } from '../../core/errors.ts';
import { type PaidProvider, type PairingStatus, WEBHOOK_FORMATS } from '../../core/pairing-protocol.ts';
import type { PrivateFolder } from '../server/private-folder.ts';
import type { Call, Routes } from '../server/routes.ts';
import { webhookOf } from '../webhook.ts';
import { checkInChild } from './check-in-child.ts';
import { Leases } from './leases.ts';
import { Scheduler } from './scheduler.ts';
import { ServedFolder } from './served-folder.ts';
import { accountsSchema, scheduleSchema, settingsIn, UNPAIRED, withChange } from './settings.ts';

const MOST_SEGMENT_BYTES = 64e6;

const changeSchema = z.object({
  schedules: z.record(z.string(), z.nullable(scheduleSchema)),
  accounts: accountsSchema,
  decisions: z.record(z.string(), z.number()),
});
/** With no address, the stored one is meant. */
const webhookSchema = z.object({
  address: z.optional(z.string()),
  format: z.optional(z.enum(WEBHOOK_FORMATS)),
});

const param = ({ query }: Call, name: string) => query.get(name) ?? '';

/** `chosen` is the folder that `--folder` names. It is remembered, so that a start without it loses nothing. */
export async function openPairing(
  home: PrivateFolder,
  { chosen, usual }: { chosen?: string; usual: string },
  warn: (text: string) => void,
  check = checkInChild,
) {
  const settings = settingsIn(home);
  // The app is served even if the settings cannot be read, and each route then says why.
  const remembered = (await settings.read().catch(() => UNPAIRED)).folder;
  const folder = new ServedFolder(chosen ? resolve(chosen) : (remembered ?? usual));
  if (
    chosen &&
    !relative(folder.path, home.path).startsWith('..') &&
    !isAbsolute(relative(folder.path, home.path))
  )
    throw new LarderError(`--folder must not hold the command's keys, which are in ${home.path}.`);
  if (chosen) await folder.prepare();
  let named = chosen ? folder.path : remembered;
  /** Settings that could not be read at the start may name a folder once they are mended. */
  async function readSettings() {
    const stored = await settings.read();
    named ??= stored.folder;
    if (named) folder.path = named;
    return stored;
  }
  const scheduler: Scheduler = new Scheduler({
    settings: { read: readSettings },
    folder,
    check,
    warn,
    isBrowserFetching: () => leases.areWanted,
  });
  const leases = new Leases(folder, {
    onAsked: () => scheduler.yieldToBrowser(),
    afterLongLease: () => scheduler.takeTurn(),
    onEnded: (leftWork) => (leftWork ? scheduler.wake() : scheduler.tick()),
  });

  async function status(): Promise<PairingStatus> {
    const { isPaired, endedBy, id: settingsId, schedules, accounts, webhook } = await readSettings();
    const { host, format } = (webhook && webhookOf(webhook.address, webhook.format)) ?? {};
    return {
      ...scheduler.status(),
      ...{ isPaired, endedBy, settingsId, schedules },
      folder: folder.path,
      folderStamp: await folder.stamp(),
      accounts: Object.keys(accounts) as PaidProvider[],
      webhook: host && format ? { host, format } : null,
    };
  }

  /** A check that is under way goes by the settings that it began with. */
  async function change(
    edit: Parameters<typeof settings.update>[0],
    interrupts = false,
  ): Promise<PairingStatus> {
    await settings.update(edit);
    if (interrupts) await scheduler.interrupt();
    scheduler.tick();
    return status();
  }

  async function webhookIn(call: Call) {
    const given = await call.json(webhookSchema);
    const address = given.address?.trim() || (await settings.read()).webhook?.address || '';
    return { stored: { address, format: given.format }, webhook: webhookOf(address, given.format) };
  }

  const whilePaired =
    (edit: Parameters<typeof settings.update>[0]): typeof edit =>
    (stored) => {
      if (!stored.isPaired) throw new LarderError('The command is no longer paired.');
      return edit(stored);
    };

  const routes: Routes = {
    'GET pairing': { answer: status },
    'POST pairing': {
      async answer() {
        await folder.prepare();
        return change((stored) => ({
          id: randomUUID(),
          folder: named,
          ...stored,
          isPaired: true,
          endedBy: undefined,
        }));
      },
    },
    'PUT pairing': {
      async answer(call) {
        const given = await call.json(changeSchema);
        const holdsBack = Object.values(given.schedules).some((schedule) => schedule?.notBefore !== 0);
        return change(
          whilePaired((stored) => withChange(stored, given)),
          holdsBack,
        );
      },
    },
    'DELETE pairing': {
      answer: (call) =>
        change(({ id, folder }) => ({ ...UNPAIRED, id, folder, endedBy: param(call, 'device') }), true),
    },
    'POST check': {
      answer() {
        scheduler.checkNow();
        return status();
      },
    },

    'PUT webhook': {
      async answer(call) {
        const { stored: webhook } = await webhookIn(call);
        return change(whilePaired((stored) => ({ ...stored, webhook })));
      },
    },
    'DELETE webhook': { answer: () => change((stored) => ({ ...stored, webhook: undefined })) },
    'POST webhook-test': {
      async answer(call) {
        await (await webhookIn(call)).webhook.test();
        if (scheduler.status().webhookFailures.length > 0) scheduler.wake();
      },
    },

    'GET folder': { answer: () => folder.list() },
    'GET file': { answer: (call) => folder.read(param(call, 'path')) },
    'PUT file': { mostBytes: Infinity, answer: (call) => folder.write(param(call, 'path'), call.body) },
    'DELETE file': { answer: (call) => folder.remove(param(call, 'path')) },

    'POST lease': { answer: (call) => leases.acquire(param(call, 'id'), call.signal) },
    'PUT lease': { answer: (call) => leases.hold(param(call, 'id'), call.signal) },
    'DELETE lease': { answer: (call) => leases.release(param(call, 'id')) },
    'POST lease-log': {
      mostBytes: MOST_SEGMENT_BYTES,
      answer: async (call) =>
        leases.copySegment(
          param(call, 'id'),
          param(call, 'name'),
          Number(param(call, 'offset')),
          await buffer(call.body),
        ),
    },
  };

  return {
    routes,
    scheduler,
    /** Call it once the port is this command's, so that a second one that fails to start changes nothing. */
    async start(): Promise<void> {
      try {
        if (chosen) await settings.update((stored) => ({ ...stored, folder: folder.path }));
        await folder.clearUploads();
      } catch (error) {
        warn(messageOf(error));
      }
      scheduler.start();
    },
    /** Resolves once the lock is free, and what was fetched is in the folder. */
    async stop(): Promise<void> {
      await Promise.all([scheduler.stop(), leases.endAll()]);
    },
  };
}
