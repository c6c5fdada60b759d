import { EventEmitter } from 'node:events';
import { expect, test, vi } from 'vitest';
import { RecentHosts } from '../../fetch/providers/hosts.ts';
import { answerTurn, HostsOfParent } from './shared-turns.ts';

test("a scheduled run and the app's pages wait for each other's turns", async () => {
  let now = 0;
  vi.spyOn(performance, 'now').mockImplementation(() => now);
  const parent = new RecentHosts();
  const channel = Object.assign(new EventEmitter(), {
    connected: true,
    send: async (asked) => channel.emit('message', await answerTurn(parent, asked)),
  });
  const child = new HostsOfParent(channel);
  const wait = async (milliseconds) => {
    now += milliseconds;
  };
  const times = [];
  for (const hosts of [parent, child, child, parent]) {
    await hosts.takeTurn('shop.test', 2, wait);
    times.push(now);
  }
  expect(times).toEqual([0, 2000, 4000, 6000]);

  channel.send = async () => channel.emit('disconnect');
  await child.takeTurn('shop.test', 2, wait);
  // Without its parent, the child keeps the delay by itself.
  channel.connected = false;
  await child.takeTurn('shop.test', 2, wait);
  const first = now;
  await child.takeTurn('shop.test', 2, wait);
  expect(now - first).toBe(2000);
});
