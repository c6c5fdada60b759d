export interface HandOver {
  /** The address of the screen that takes the page. */
  screen: string;
  ready: string;
  page: string;
  capture(): string;
  stamp(html: string, url: string, time: number): string;
}

/**
 * Opens Larder and sends it the page, or else offers the page as a file. It runs on the shop's page as text, so it must
 * use nothing from outside its own body.
 */
export function handOver({ screen, ready, page, capture, stamp }: HandOver): void {
  const { origin } = new URL(screen);
  const url = location.origin + location.pathname + location.search + location.hash;
  const notice = document.createElement('dialog');

  function download() {
    const href = URL.createObjectURL(new Blob([stamp(capture(), url, Date.now())], { type: 'text/html' }));
    Object.assign(document.createElement('a'), {
      href,
      download: `${document.title.slice(0, 80) || 'page'}.html`,
    }).click();
  }

  // A shop's policy may forbid HTML from text and style attributes, so the notice is built through the DOM.
  function offer(text: string, actions: Record<string, () => void>) {
    notice.style.cssText =
      'max-width:26em;margin:auto;padding:20px;font:16px/1.4 system-ui;color:#222;background:#fff';
    notice.replaceChildren(Object.assign(document.createElement('p'), { textContent: text }));
    for (const [label, act] of Object.entries({ ...actions, 'Download the page': download, Close() {} })) {
      const button = Object.assign(document.createElement('button'), { textContent: label });
      button.style.cssText = 'all:revert;margin:12px 8px 0 0;padding:6px 10px;font:inherit';
      button.onclick = () => {
        notice.close();
        notice.remove();
        act();
      };
      notice.append(button);
    }
    document.body.append(notice);
    notice.showModal();
  }

  function openLarder() {
    const larder = window.open(screen);
    if (!larder) return offer('The browser did not let Larder open.', { 'Open Larder': openLarder });
    const started = Date.now();
    // A window that the shop's opener policy has cut off counts as closed.
    const waiting = setInterval(() => {
      if (!larder.closed && Date.now() - started < 15_000) return;
      clearInterval(waiting);
      offer('This page could not reach Larder. Download it, and drop the file on Larder.', {});
    }, 250);
    const listening = new AbortController();
    const send = (event: MessageEvent) => {
      if (event.source !== larder || event.origin !== origin || event.data !== ready) return;
      listening.abort();
      clearInterval(waiting);
      notice.remove();
      larder.postMessage({ type: page, url, html: capture() }, origin);
    };
    window.addEventListener('message', send, { signal: listening.signal });
  }

  openLarder();
}
