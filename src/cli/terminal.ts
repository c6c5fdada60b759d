import type { JobStatus } from '../core/views.ts';

const CLEAR_LINE = '\r\x1b[K';

/** Scraped text must not be able to move the cursor or retitle the window. */
export const printable = (text: string) => text.replace(/[^\P{Cc}\n]/gu, ' ');

/** Results go to standard output, and all else to standard error, so that a pipe gets only results. */
export class Terminal {
  #isShowingProgress = false;

  progress(text: string): void {
    const { stderr } = process;
    if (!stderr.isTTY) return;
    stderr.write(
      CLEAR_LINE +
        printable(text)
          .replaceAll('\n', ' ')
          .slice(0, (stderr.columns || 80) - 1),
    );
    this.#isShowingProgress = true;
  }

  showJobs([job]: JobStatus[]): void {
    if (job) this.progress(`${job.title}: ${job.step} ${Math.round(100 * job.fraction)}%`);
  }

  warn(text: string): void {
    this.#clear();
    console.error(`larder: ${printable(text)}`);
  }

  print(text: string): void {
    this.#clear();
    if (text !== '') console.log(text);
  }

  #clear(): void {
    if (this.#isShowingProgress) process.stderr.write(CLEAR_LINE);
    this.#isShowingProgress = false;
  }
}
