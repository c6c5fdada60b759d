import type { ReactNode } from 'react';
import { BookmarkletLink } from '../bookmarklet/BookmarkletLink.tsx';
import { useCommand } from '../command/use-command.ts';

export function Refused({ provider }: { provider: ReactNode }) {
  return (
    <div className="notice refused">
      <strong>Other ways to a page that cannot be fetched</strong>
      <OtherWays provider={provider} />
    </div>
  );
}

/** The ways to a page that cannot be fetched. `provider` leads to the choice of one. */
export function OtherWays({ provider }: { provider: ReactNode }) {
  return (
    <dl className="other-ways-in">
      {useCommand() === 'none' && (
        <div>
          <dt>The larder command</dt>
          <dd>
            Run <code>npm start</code> in a copy of Larder. It fetches from nearly any shop, and goes on with
            the tab closed.
          </dd>
        </div>
      )}
      <div>
        <dt>The bookmarklet</dt>
        <dd>
          <BookmarkletLink />
        </dd>
      </div>
      <div>
        <dt>A saved page</dt>
        <dd>Save the product's page from your browser, and drop the file here.</dd>
      </div>
      <div>
        <dt>A provider</dt>
        <dd>A paid service fetches the pages, with your key. {provider}</dd>
      </div>
    </dl>
  );
}
