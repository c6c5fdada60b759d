import type { StorageInfo } from '../../core/storages/storage.ts';
import { countOf, formatNumber } from '../../display/format.ts';

export function contentsOf({ kind, count, handled }: StorageInfo): string {
  if (kind === 'queue') return `${countOf(count, 'request')}, ${formatNumber(handled)} handled`;
  return countOf(count, kind === 'dataset' ? 'item' : 'value');
}

export function lifeOf({ scope }: StorageInfo): string {
  if (scope === 'app') return 'By fetch runs';
  return scope === 'run' ? 'Until the next run' : 'For good';
}
