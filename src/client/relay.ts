/** Passes calls to a worker that may be replaced, and repeats on its successor those that it left unanswered. */
export class Relay<Remote> {
  #link: { remote: Remote } | undefined;
  readonly #unanswered = new Set<() => void>();

  attach(remote: Remote): void {
    this.#link = { remote };
    for (const send of this.#unanswered) send();
  }

  call<Result>(invoke: (remote: Remote) => Promise<Result>, signal?: AbortSignal): Promise<Result> {
    return new Promise((resolve, reject) => {
      const send = () => {
        if (!this.#link) return;
        invoke(this.#link.remote)
          .then(resolve, reject)
          .finally(() => this.#unanswered.delete(send));
      };
      signal?.addEventListener('abort', () => {
        this.#unanswered.delete(send);
        reject(signal.reason);
      });
      this.#unanswered.add(send);
      send();
    });
  }
}
