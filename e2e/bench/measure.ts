import { execFileSync } from 'node:child_process';

export const RUNS = Number(process.env.LARDER_RUNS ?? 3);

export async function timed(work) {
  const startedAt = performance.now();
  const result = await work();
  return { seconds: (performance.now() - startedAt) / 1000, result };
}

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Runs each contender in turn, several times over, so that a noisy minute hits them all. Gives their medians. */
export async function race(contenders, runs = RUNS) {
  const seconds = Object.fromEntries(Object.keys(contenders).map((name) => [name, []]));
  for (let run = 0; run < runs; run++) {
    for (const [name, contend] of Object.entries(contenders))
      seconds[name].push((await contend(run)).seconds);
  }
  return Object.fromEntries(Object.entries(seconds).map(([name, all]) => [name, median(all)]));
}

/** The peak resident memory, in MB, of the process that runs a page and its workers. */
export async function peakMemory(context, work) {
  const session = await context.browser().newBrowserCDPSession();
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  const ids = processInfo.filter(({ type }) => type === 'renderer').map(({ id }) => id);
  let peak = 0;
  const sampling = setInterval(() => {
    const sizes = String(execFileSync('ps', ['-o', 'rss=', '-p', ids.join()]))
      .trim()
      .split(/\s+/);
    peak = Math.max(peak, ...sizes.map((kilobytes) => kilobytes / 1000));
  }, 250);
  const outcome = await work().finally(() => clearInterval(sampling));
  return { ...outcome, peak };
}

const shown = (value) => value.toLocaleString('en', { maximumSignificantDigits: 3 });

/** Prints a figure, and whether it is within its limit. A miss is reported, and fails nothing. */
export function report(measure, value, unit, { atLeast, atMost, detail = '' } = {}) {
  const limit = atLeast ?? atMost;
  const isMet = atLeast === undefined ? value <= atMost : value >= atLeast;
  const verdict =
    limit === undefined
      ? ''
      : `${atLeast === undefined ? '≤' : '≥'} ${shown(limit)} ${isMet ? 'met' : 'MISSED'}`;
  console.log(
    `${measure.padEnd(58)} ${`${shown(value)} ${unit}`.padStart(10)}  ${verdict.padEnd(14)} ${detail}`,
  );
}

export const versus = (ours, theirs) => `${shown(ours)} s against ${shown(theirs)} s`;

export const compare = (measure, ours, theirs, atMost) =>
  report(measure, ours / theirs, '×', { atMost, detail: versus(ours, theirs) });
