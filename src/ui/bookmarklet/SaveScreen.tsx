import './bookmarklet.css';
import { useQuery } from '@tanstack/react-query';
import { messageOf } from '../../core/errors.ts';
import { PickFiles } from '../import/PickFiles.tsx';
import { Arrival } from './Arrival.tsx';
import { BookmarkletLink } from './BookmarkletLink.tsx';
import { receivePage } from './receive-page.ts';

/** Where the bookmarklet leads. */
export function SaveScreen() {
  const {
    data: page,
    error,
    isPending,
  } = useQuery({
    queryKey: ['arrived page'],
    queryFn: async () => (await receivePage()) ?? null,
    gcTime: 0,
  });
  return (
    <div className="screen">
      <title>Save a page · Larder</title>
      <div className="save-page stack">
        <h1>Save a page</h1>
        {isPending && <p role="status">Waiting for the page…</p>}
        {error && (
          <p className="notice error" role="alert">
            Nothing was taken. {messageOf(error)}
          </p>
        )}
        {page && <Arrival page={page} />}
        {!page && !isPending && <OtherWays />}
      </div>
    </div>
  );
}

function OtherWays() {
  return (
    <>
      <section className="card stack">
        <h2>The bookmarklet</h2>
        <BookmarkletLink />
      </section>
      <section className="card stack">
        <h2>If a page does not arrive</h2>
        <p>
          Some shops stop their pages from reaching another window. If you have just pressed the bookmark, go
          back to the shop's tab and choose <strong>Download the page</strong>. Then drop that file here.
        </p>
        <div className="row">
          <PickFiles label="Import a saved page" />
        </div>
      </section>
    </>
  );
}
