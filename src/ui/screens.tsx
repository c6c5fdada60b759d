import { type ComponentType, lazy, useState } from 'react';

/** A screen that loads when it is opened, or sooner with `preload`, which spares it React's pause for suspense. */
function onDemand<Name extends string>(name: Name, load: () => Promise<Record<Name, ComponentType>>) {
  let loaded: ComponentType | undefined;
  async function preload() {
    loaded = (await load())[name];
    return { default: loaded };
  }
  const Lazy = lazy(preload);
  function Screen() {
    const [Shown] = useState(() => loaded ?? Lazy);
    return <Shown />;
  }
  return Object.assign(Screen, { preload });
}

export const AlertsScreen = onDemand('AlertsScreen', () => import('./alerts/AlertsScreen.tsx'));
export const CompareScreen = onDemand('CompareScreen', () => import('./compare/CompareScreen.tsx'));
export const HealthScreen = onDemand('HealthScreen', () => import('./health/HealthScreen.tsx'));
export const OverviewScreen = onDemand('OverviewScreen', () => import('./overview/OverviewScreen.tsx'));
export const RatesScreen = onDemand('RatesScreen', () => import('./rates/RatesScreen.tsx'));
export const FilesScreen = onDemand('FilesScreen', () => import('./files/FilesScreen.tsx'));
export const ItemScreen = onDemand('ItemScreen', () => import('./item/ItemScreen.tsx'));
export const ProblemsScreen = onDemand('ProblemsScreen', () => import('./problems/ProblemsScreen.tsx'));
export const RecipesScreen = onDemand('RecipesScreen', () => import('./recipe/RecipesScreen.tsx'));
export const SqlScreen = onDemand('SqlScreen', () => import('./sql/SqlScreen.tsx'));
export const StorageDetailScreen = onDemand(
  'StorageDetailScreen',
  () => import('./crawlee/StorageDetailScreen.tsx'),
);
export const StoragesScreen = onDemand('StoragesScreen', () => import('./crawlee/StoragesScreen.tsx'));
export const StorageScreen = onDemand('StorageScreen', () => import('./storage/StorageScreen.tsx'));
