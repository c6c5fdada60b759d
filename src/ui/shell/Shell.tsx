import './Shell.css';
import { useLayoutEffect, useRef } from 'react';
import { Outlet, useLocation } from 'react-router';
import { connection } from '../../client/store.ts';
import { countOf } from '../../display/format.ts';
import { DropZone } from '../import/DropZone.tsx';
import { PairingBanner } from '../screens.tsx';
import { OpenDialogs } from '../shared/ask.tsx';
import { useBackupStatus, useObservable } from '../shared/data.ts';
import { Empty } from '../shared/Empty.tsx';
import { ErrorBoundary } from './ErrorBoundary.tsx';
import { JobTray } from './JobTray.tsx';
import { Sidebar } from './Sidebar.tsx';
import { UnfinishedNotices } from './UnfinishedNotices.tsx';

export function Shell() {
  const link = useObservable(connection);
  const { lostEntries = 0, unreadable = [], isPaired } = useBackupStatus().data ?? {};
  const { pathname } = useLocation();
  const main = useRef<HTMLElement>(null);
  // On a phone this is what scrolls, and it outlives each screen.
  useLayoutEffect(() => void main.current?.scrollTo(0, 0), [pathname]);
  return (
    <div className="shell">
      <Sidebar />
      <main ref={main}>
        {link.state === 'open' && !link.durable && (
          <p className="notice error banner" role="alert">
            <strong>Nothing will be kept.</strong> This window gives Larder no storage, as private windows
            often do. What you import is gone when you close it.
          </p>
        )}
        {lostEntries > 0 && (
          <p className="notice error banner" role="alert">
            {countOf(lostEntries, 'entry', 'entries')} of the journal cannot be read, so a collection, file or
            change may be missing. The raw files are kept. Restore a backup to mend it.{' '}
            {unreadable[0] && `The first is ${unreadable[0]}.`}
          </p>
        )}
        {isPaired && (
          <ErrorBoundary resetKey={pathname}>
            <PairingBanner />
          </ErrorBoundary>
        )}
        <UnfinishedNotices />
        {link.state === 'failed' ? (
          <Empty title="Larder could not open its storage">
            <p role="alert">{link.message}</p>
            <p>Your data has not been touched.</p>
          </Empty>
        ) : (
          <ErrorBoundary resetKey={pathname}>
            <Outlet />
          </ErrorBoundary>
        )}
      </main>
      <DropZone />
      <JobTray />
      <OpenDialogs />
    </div>
  );
}
