const LINK_LIFETIME_MS = 60_000;

export function download(content: Blob, fileName: string): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement('a'), { href, download: fileName }).click();
  // Nothing signals that the browser has taken the download.
  setTimeout(() => URL.revokeObjectURL(href), LINK_LIFETIME_MS);
}
