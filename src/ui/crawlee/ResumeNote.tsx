import { storages } from '../../client/storages/this-tab.ts';
import { DEFAULT_STORAGE, KIND_NAMES, type StorageInfo } from '../../core/storages/storage.ts';
import { useLive } from '../shared/data.ts';
import { Select } from '../shared/Select.tsx';
import { useUrlState } from '../shared/url-state.ts';

/** Says which of these storages an export makes Crawlee's default ones, and what Crawlee needs to keep them. */
export function ResumeNote({ among }: { among: StorageInfo[] }) {
  const [{ default: chosen }, update] = useUrlState<'default'>();
  const ids = among.map(({ id }) => id);
  const { data: defaults } = useLive(`defaults ${chosen} ${ids}`, () =>
    storages.exportedDefaults(ids, chosen),
  );
  const names = [...new Set(among.map(({ name }) => name))].filter((name) => name !== DEFAULT_STORAGE);
  const hasOwn = among.some(({ name }) => name === DEFAULT_STORAGE);
  if (among.length === 0) return null;
  return (
    <section className="row" aria-label="Resuming in Crawlee">
      <span className="muted">Export as Crawlee's default</span>
      <Select
        bare
        label="Export as Crawlee's default"
        value={chosen ?? defaults?.[0]?.name ?? DEFAULT_STORAGE}
        options={[[DEFAULT_STORAGE, hasOwn ? DEFAULT_STORAGE : 'None'], ...names]}
        onChange={(name) => update({ default: name })}
      />
      {defaults && defaults.length > 0 && (
        <p className="muted">
          To resume from {new Intl.ListFormat('en').format(defaults.map(describe))}, start Crawlee with{' '}
          <code>CRAWLEE_PURGE_ON_START=0</code>. Otherwise it empties its default storages first.
        </p>
      )}
    </section>
  );
}

const describe = ({ kind, name }: StorageInfo) => `the ${KIND_NAMES[kind]} ${name}`;
