import { amended } from '../../core/recipe/edit.ts';
import { computedFieldsOf } from '../../core/recipe/formulas.ts';
import { likeliestPattern } from '../../core/recipe/name-parts.ts';
import type { Recipe } from '../../core/recipe/schema.ts';
import { Select } from '../shared/Select.tsx';
import { DATE_ORDERS, PathSelect, TextSetting } from './inputs.tsx';
import { SourceInName } from './SourceInName.tsx';

const SOURCE_KINDS = [
  ['from', 'A field'],
  ['constant', 'A fixed name'],
  ['fileName', 'Part of the file name'],
] as const;

interface Props {
  recipe: Recipe;
  paths: string[];
  fileNames: string[];
  onChange(recipe: Recipe): void;
}

export function RecipeSettings({ recipe, paths, fileNames, onChange }: Props) {
  const change = (changes: Partial<Recipe>) => onChange(amended(recipe, changes));
  const { source } = recipe;
  const firstSources = {
    from: { from: paths[0] ?? '' },
    constant: { constant: recipe.name },
    fileName: { fileName: likeliestPattern(fileNames) },
  };
  const parents = new Set(paths.flatMap((path) => (path.includes('.') ? path.split('.', 1) : [])));
  return (
    <div className="settings">
      <TextSetting label="Recipe name" value={recipe.name} onChange={(name) => name && change({ name })} />
      <Select
        label="Source"
        none={recipe.fields.url ? "The URL's site" : 'Automatic'}
        value={SOURCE_KINDS.find(([kind]) => source && kind in source)?.[0]}
        options={SOURCE_KINDS}
        onChange={(kind) => change({ source: kind && firstSources[kind] })}
      />
      {source && 'from' in source && (
        <PathSelect
          label="Source field"
          value={source.from}
          paths={paths}
          onChange={(from = '') => change({ source: { from } })}
        />
      )}
      {source && 'constant' in source && (
        <TextSetting
          label="Source name"
          value={source.constant}
          onChange={(constant = '') => change({ source: { constant } })}
        />
      )}
      {source && 'fileName' in source && (
        <TextSetting
          label="Source pattern"
          value={source.fileName}
          onChange={(fileName = '') => change({ source: { fileName } })}
        />
      )}
      <PathSelect
        label="Time"
        none="The file's date"
        value={recipe.time}
        paths={paths}
        onChange={(time) =>
          change({
            time,
            timeOfDay: time && recipe.timeOfDay,
            timeMonth: undefined,
            timeDay: undefined,
            fields: untracked(recipe, time),
          })
        }
      />
      {recipe.time !== undefined && (
        <PathSelect
          label="Month"
          none="In the same field"
          value={recipe.timeMonth}
          paths={paths}
          onChange={(timeMonth) => change({ timeMonth, timeDay: timeMonth && recipe.timeDay })}
        />
      )}
      {recipe.timeMonth !== undefined && (
        <PathSelect
          label="Day"
          none="The first"
          value={recipe.timeDay}
          paths={paths}
          onChange={(timeDay) => change({ timeDay })}
        />
      )}
      {recipe.time !== undefined && (
        <PathSelect
          label="Time of day"
          none="In the same field"
          value={recipe.timeOfDay}
          paths={paths}
          onChange={(timeOfDay) => change({ timeOfDay })}
        />
      )}
      <Select
        label="Time zone"
        none="UTC"
        value={recipe.zone}
        options={Intl.supportedValuesOf('timeZone')}
        onChange={(zone) => change({ zone })}
      />
      <Select
        label="Date order"
        none="Automatic"
        value={recipe.dateOrder}
        options={DATE_ORDERS}
        onChange={(dateOrder) => change({ dateOrder })}
      />
      <Select
        label="Each scrape lists"
        none="All items"
        value={recipe.partial ? 'partial' : undefined}
        options={[['partial', 'Only some items']]}
        onChange={(partial) => change({ partial: partial && true })}
      />
      {(parents.size > 0 || recipe.variants) && (
        <PathSelect
          label="One item per"
          none="Record"
          value={recipe.variants}
          paths={[...parents]}
          onChange={(variants) => change({ variants })}
        />
      )}
      {source && 'fileName' in source && (
        <SourceInName
          fileNames={fileNames}
          pattern={source.fileName}
          onChange={(fileName) => change({ source: { fileName } })}
        />
      )}
    </div>
  );
}

/** A computed time, and what it is worked out from, differ in every scrape. Tracked, they would make each a change. */
function untracked(recipe: Recipe, time: string | undefined): Recipe['fields'] {
  const computed = computedFieldsOf(recipe).find(({ name }) => name === time);
  if (!computed) return recipe.fields;
  const fields = Object.entries(recipe.fields).map(([name, field], index) => {
    const isPart = computed.uses.includes(index) && !recipe.key.includes(name) && name !== 'name';
    return [name, index === computed.index || isPart ? { ...field, track: false } : field];
  });
  return Object.fromEntries(fields);
}
