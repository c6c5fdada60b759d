/** Something wrong with a formula itself. `at` counts characters from 0. */
export class FormulaFault extends Error {
  constructor(
    description: string,
    readonly at: number,
  ) {
    super(`at character ${at + 1}, ${description}`);
  }
}

/** Why a formula has no value for one record. It is no `Error`, since a stack trace for each record is slow. */
export class Failure {
  constructor(readonly message: string) {}
}
