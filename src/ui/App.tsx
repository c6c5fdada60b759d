import { QueryClientProvider } from '@tanstack/react-query';
import { HashRouter, Navigate, Route, Routes } from 'react-router';
import { CollectionLayout, FirstScreen } from './collection/CollectionLayout.tsx';
import { ItemsScreen } from './items/ItemsScreen.tsx';
import {
  AlertsScreen,
  BackgroundScreen,
  BacktestScreen,
  CompareScreen,
  ConnectScreen,
  DealsScreen,
  ExploreScreen,
  FetcherScreen,
  FetchScreen,
  FilesScreen,
  HealthScreen,
  HomeScreen,
  ItemScreen,
  MatchesScreen,
  OverviewScreen,
  ProblemsScreen,
  RatesScreen,
  RecipesScreen,
  SaveScreen,
  ShopsScreen,
  SqlScreen,
  StorageDetailScreen,
  StorageScreen,
  StoragesScreen,
  WatchingScreen,
} from './screens.tsx';
import { queryClient } from './shared/data.ts';
import { Shell } from './shell/Shell.tsx';

export function App() {
  return (
    <QueryClientProvider client={queryClient}>
      {/* Inputs are bound to the URL, so it must change in step with them. */}
      <HashRouter useTransitions={false}>
        <Routes>
          <Route element={<Shell />}>
            <Route index element={<HomeScreen />} />
            <Route path="connect/:code" element={<ConnectScreen />} />
            <Route path="save" element={<SaveScreen />} />
            <Route path="background" element={<BackgroundScreen />} />
            <Route path="storage" element={<StorageScreen />} />
            <Route path="crawlee" element={<StoragesScreen />} />
            <Route path="crawlee/:storageId" element={<StorageDetailScreen />} />
            <Route path="rates" element={<RatesScreen />} />
            <Route path="c/:collectionId" element={<CollectionLayout />}>
              <Route index element={<FirstScreen />} />
              <Route path="watching" element={<WatchingScreen />} />
              <Route path="overview" element={<OverviewScreen />} />
              <Route path="alerts" element={<AlertsScreen />} />
              <Route path="fetch" element={<FetchScreen />} />
              <Route path="fetch/:fetcherId" element={<FetcherScreen />} />
              <Route path="backtest" element={<BacktestScreen />} />
              <Route path="deals" element={<DealsScreen />} />
              <Route path="health" element={<HealthScreen />} />
              <Route path="compare" element={<CompareScreen />} />
              <Route path="shops/*" element={<ShopsScreen />} />
              <Route path="matches" element={<MatchesScreen />} />
              <Route path="items" element={<ItemsScreen />} />
              <Route path="items/:itemId" element={<ItemScreen />} />
              <Route path="explore" element={<ExploreScreen />} />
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
