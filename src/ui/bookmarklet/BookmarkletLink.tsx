import './bookmarklet.css';
import { Bookmark } from 'lucide-react';
import { useState } from 'react';
import { stampPage } from '../../core/formats/html/stamp.ts';
import { capturePage } from './capture-page.ts';
import { handOver } from './hand-over.ts';
import { PAGE, READY, SAVE_ROUTE } from './messages.ts';

/** All of its code is in the address, because a shop's policy would stop it from loading a script. */
function bookmarklet(): string {
  const names = JSON.stringify({
    screen: location.origin + location.pathname + SAVE_ROUTE,
    ready: READY,
    page: PAGE,
  });
  return `javascript:${encodeURIComponent(`void(${handOver})({...${names},capture:${capturePage},stamp:${stampPage}})`)}`;
}

/** The "Save to Larder" bookmarklet, with how to install it. */
export function BookmarkletLink() {
  const [state, setState] = useState<'pressed' | 'copied' | 'not copied'>();
  async function copy() {
    try {
      await navigator.clipboard.writeText(bookmarklet());
      setState('copied');
    } catch {
      setState('not copied');
    }
  }
  return (
    <div className="bookmarklet">
      {/* React refuses a javascript: address as a prop. */}
      <a
        className="button"
        href={SAVE_ROUTE}
        ref={(link) => link?.setAttribute('href', bookmarklet())}
        onClick={(event) => {
          event.preventDefault();
          setState('pressed');
        }}
      >
        <Bookmark /> Save to Larder
      </a>
      <p className="muted">
        Drag this to your bookmarks bar, or{' '}
        <button type="button" className="link" onClick={copy}>
          copy its address
        </button>
        . Then press it on a product's page.{' '}
        <strong role="status">
          {state === 'pressed' && 'It works from the bookmarks bar, on the page of a shop.'}
          {state === 'copied' && 'Copied. Make a bookmark, and paste this as its address.'}
          {state === 'not copied' && 'Copy this, and paste it as the address of a bookmark:'}
        </strong>
      </p>
      {state === 'not copied' && (
        <input
          readOnly
          aria-label="The bookmark's address"
          value={bookmarklet()}
          onFocus={({ target }) => target.select()}
        />
      )}
    </div>
  );
}
