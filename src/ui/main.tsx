import './shared/theme.css';
import './shared/controls.css';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { larder } from '../client/larder.ts';
import { prepareForOffline } from '../client/offline.ts';
import { keepStorageOnceUsed } from '../client/persistence.ts';
import { App } from './App.tsx';
import { ignoreRepeats } from './shared/repeats.ts';

window.larder = larder;
ignoreRepeats();
// The offline copy is large, so it waits until the first screen has what it needs. The shell shows a failure.
larder.ready.then(prepareForOffline, prepareForOffline);
larder.ready.then(keepStorageOnceUsed, () => {});

const root = document.getElementById('root');
if (root) {
  createRoot(root).render(
    <StrictMode>
      <App />
    </StrictMode>,
  );
}
