import type { Journal } from '../journal.ts';
import type { Files } from '../platform/files.ts';

const STAMP = 'rates-stamp';

/** A stored rates file can be damaged or mended with no word in the journal. That changes the rates, and this stamp. */
export class RateCopies {
  private constructor(
    private readonly files: Files,
    private readonly journal: Journal,
    public stamp: string,
  ) {}

  static async open(files: Files, journal: Journal): Promise<RateCopies> {
    return new RateCopies(files, journal, (await (await files.read(STAMP))?.text()) ?? '');
  }

  /** Takes the hashes of any raw files, and heeds those that hold rates. */
  async noteChanged(hashes: Iterable<string>): Promise<void> {
    if (![...hashes].some((sha256) => this.journal.state.rateFiles.has(sha256))) return;
    this.stamp = crypto.randomUUID();
    await this.files.write(STAMP, new Blob([this.stamp]));
  }
}
