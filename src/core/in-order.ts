/** Works on up to `width` inputs at once, and gives the results in the order of the inputs. */
export async function* mapInOrder<Input, Result>(
  inputs: Iterable<Input> | AsyncIterable<Input>,
  width: number,
  work: (input: Input) => Promise<Result>,
): AsyncGenerator<Result> {
  const running: Promise<Result>[] = [];
  for await (const input of inputs) {
    const result = work(input);
    // If the caller stops early, errors in the remaining work are ignored.
    result.catch(() => {});
    running.push(result);
    if (running.length >= width) yield* running.splice(0, 1);
  }
  yield* running;
}
