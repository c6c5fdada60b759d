import { BookmarkletLink } from '../bookmarklet/BookmarkletLink.tsx';
import { useCommand } from '../command/use-command.ts';

/** The ways to a page that cannot be fetched. `onProvider` is given where there are such pages. */
export function OtherWays({ onProvider }: { onProvider?(): void }) {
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
        <dd>
          A paid service fetches the pages, with your key.{' '}
          {onProvider ? (
            <button type="button" className="link" onClick={onProvider}>
              Add these links and choose one
            </button>
          ) : (
            'It is offered when a link fails.'
          )}
        </dd>
      </div>
    </dl>
  );
}
