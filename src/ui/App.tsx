import { QueryClientProvider } from '@tanstack/react-query';
import { type ComponentType, lazy } from 'react';
import { HashRouter, Navigate, Route, Routes } from 'react-router';
import { CollectionLayout } from './collection/CollectionLayout.tsx';
import { HomeScreen } from './home/HomeScreen.tsx';
import { ItemsScreen } from './items/ItemsScreen.tsx';
import { queryClient } from './shared/data.ts';
import { Shell } from './shell/Shell.tsx';

/** Screens other than the first ones load when they are opened. */
function onDemand<Name extends string>(name: Name, load: () => Promise<Record<Name, ComponentType>>) {
  return lazy(async () => ({ default: (await load())[name] }));
}

const FilesScreen = onDemand('FilesScreen', () => import('./files/FilesScreen.tsx'));
const ItemScreen = onDemand('ItemScreen', () => import('./item/ItemScreen.tsx'));
const ProblemsScreen = onDemand('ProblemsScreen', () => import('./problems/ProblemsScreen.tsx'));
const RecipesScreen = onDemand('RecipesScreen', () => import('./recipe/RecipesScreen.tsx'));
const SqlScreen = onDemand('SqlScreen', () => import('./sql/SqlScreen.tsx'));
const StorageScreen = onDemand('StorageScreen', () => import('./storage/StorageScreen.tsx'));

export function App() {
  return (
    <QueryClientProvider client={queryClient}>
      {/* Inputs are bound to the URL, so it must change in step with them. */}
      <HashRouter useTransitions={false}>
        <Routes>
          <Route element={<Shell />}>
            <Route index element={<HomeScreen />} />
            <Route path="storage" element={<StorageScreen />} />
            <Route path="c/:collectionId" element={<CollectionLayout />}>
              <Route index element={<Navigate to="items" replace />} />
              <Route path="items" element={<ItemsScreen />} />
              <Route path="items/:itemId" element={<ItemScreen />} />
              <Route path="sql" element={<SqlScreen />} />
              <Route path="files/:importId?" element={<FilesScreen />} />
              <Route path="problems" element={<ProblemsScreen />} />
              <Route path="recipes/:recipeId?" element={<RecipesScreen />} />
            </Route>
            <Route path="*" element={<Navigate to="/" replace />} />
          </Route>
        </Routes>
      </HashRouter>
    </QueryClientProvider>
  );
}
