const DAYS_COMPARED = 7;

/** The latest few values of a measure, from which its usual level is taken. */
export class Usual {
  #latest: number[] = [];

  add(figure: number): this {
    this.#latest = [...this.#latest, figure].slice(-DAYS_COMPARED);
    return this;
  }

  /** NaN while there are no values, so that every comparison is false. */
  median(): number {
    const sorted = this.#latest.toSorted((a, b) => a - b);
    const middle = (sorted.length - 1) / 2;
    return ((sorted[Math.floor(middle)] ?? Number.NaN) + (sorted[Math.ceil(middle)] ?? Number.NaN)) / 2;
  }
}
