import { useQuery } from '@tanstack/react-query';
import type { ComponentType } from 'react';
import { queryClient } from './shared/data.ts';

/** A screen that loads when it is opened, or sooner with `preload`. React's own `lazy` would hold it back 300 ms. */
function onDemand<Name extends string>(name: Name, load: () => Promise<Record<Name, ComponentType>>) {
  const query = { queryKey: ['screen', name], queryFn: load, gcTime: Infinity };
  function Screen() {
    const Shown: ComponentType | undefined = useQuery({ ...query, throwOnError: true }).data?.[name];
    return Shown && <Shown />;
  }
  return Object.assign(Screen, { preload: () => void queryClient.prefetchQuery(query) });
}

export const AlertsScreen = onDemand('AlertsScreen', () => import('./alerts/AlertsScreen.tsx'));
export const CompareScreen = onDemand('CompareScreen', () => import('./compare/CompareScreen.tsx'));
export const ConnectScreen = onDemand('ConnectScreen', () => import('./command/ConnectScreen.tsx'));
export const BackgroundScreen = onDemand('BackgroundScreen', () => import('./command/BackgroundScreen.tsx'));
export const BacktestScreen = onDemand('BacktestScreen', () => import('./backtest/BacktestScreen.tsx'));
export const ExploreScreen = onDemand('ExploreScreen', () => import('./explore/ExploreScreen.tsx'));
export const FollowedPicker = onDemand('FollowedPicker', () => import('./collection/FollowedPicker.tsx'));
export const DealsScreen = onDemand('DealsScreen', () => import('./deals/DealsScreen.tsx'));
export const FetchScreen = onDemand('FetchScreen', () => import('./fetching/FetchScreen.tsx'));
export const FetcherScreen = onDemand('FetcherScreen', () => import('./fetching/FetcherScreen.tsx'));
export const HealthScreen = onDemand('HealthScreen', () => import('./health/HealthScreen.tsx'));
export const HomeScreen = onDemand('HomeScreen', () => import('./home/HomeScreen.tsx'));
export const OverviewScreen = onDemand('OverviewScreen', () => import('./overview/OverviewScreen.tsx'));
export const PairingBanner = onDemand('PairingBanner', () => import('./command/PairingBanner.tsx'));
export const RatesScreen = onDemand('RatesScreen', () => import('./rates/RatesScreen.tsx'));
export const FilesScreen = onDemand('FilesScreen', () => import('./files/FilesScreen.tsx'));
export const ItemScreen = onDemand('ItemScreen', () => import('./item/ItemScreen.tsx'));
export const ProblemsScreen = onDemand('ProblemsScreen', () => import('./problems/ProblemsScreen.tsx'));
export const RecipesScreen = onDemand('RecipesScreen', () => import('./recipe/RecipesScreen.tsx'));
export const MatchesScreen = onDemand('MatchesScreen', () => import('./matches/MatchesScreen.tsx'));
export const SaveScreen = onDemand('SaveScreen', () => import('./bookmarklet/SaveScreen.tsx'));
export const ShopsScreen = onDemand('ShopsScreen', () => import('./shops/ShopsScreen.tsx'));
export const SqlScreen = onDemand('SqlScreen', () => import('./sql/SqlScreen.tsx'));
export const StorageDetailScreen = onDemand(
  'StorageDetailScreen',
  () => import('./crawlee/StorageDetailScreen.tsx'),
);
export const StoragesScreen = onDemand('StoragesScreen', () => import('./crawlee/StoragesScreen.tsx'));
export const StorageScreen = onDemand('StorageScreen', () => import('./storage/StorageScreen.tsx'));
export const WatchingScreen = onDemand('WatchingScreen', () => import('./watch/WatchingScreen.tsx'));
export const WatchNotice = onDemand('WatchNotice', () => import('./files/WatchNotice.tsx'));
