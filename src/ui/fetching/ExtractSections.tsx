import { Plus, X } from 'lucide-react';
import {
  type Fetcher,
  type FieldRule,
  type Follow,
  USUAL_LISTING_PAGES,
} from '../../core/fetching/fetcher.ts';
import { Select } from '../shared/Select.tsx';
import { Check, NumberInput, TextInput } from './inputs.tsx';
import { LABELS } from './labels.ts';
import type { SectionProps } from './section.ts';

const FIRST_RULES: FieldRule[] = [
  { name: 'name', selector: 'h1' },
  { name: 'price', selector: '.price' },
];

const FIRST_FOLLOW: Follow = {
  selector: 'a',
  strategy: 'same-hostname',
  include: [],
  exclude: [],
  depth: 1,
  maxPages: 100,
};

const STRATEGIES = [
  ['same-hostname', 'This host'],
  ['same-origin', 'This origin'],
  ['same-domain', 'This domain'],
  ['all', 'Any site'],
] as const;

/** On a listing page, an empty selector means the record's own element. */
export const filledInFields = ({ each, fields }: Fetcher['rules']) =>
  fields.filter(({ selector, attribute }) => each || selector.trim() || attribute);

export function FieldsSection({ fetcher: { rules }, change }: SectionProps) {
  const { fields } = rules;
  const setFields = (changed: FieldRule[]) =>
    change({ rules: changed.length > 0 ? { ...rules, fields: changed } : { fields: [] } });
  return (
    <fieldset className="card">
      <legend>Fields</legend>
      <div className="inputs">
        <Select
          label="Read them from"
          none="The page itself"
          value={fields.length > 0 ? 'css' : undefined}
          options={[['css', 'CSS rules']]}
          onChange={(css) => setFields(css ? FIRST_RULES : [])}
        />
        {fields.length > 0 && (
          <TextInput
            label="On a listing, a record for each"
            placeholder=".product"
            value={rules.each}
            onChange={(each) => change({ rules: { fields, ...(each.trim() && { each }) } })}
          />
        )}
      </div>
      {fields.length === 0 && (
        <p className="muted">
          Larder finds the name, price and stock by itself, and follows a site's price rule if it has one. To
          make one, pick the right price after a test or on the item's page. CSS rules are only for further
          fields.
        </p>
      )}
      {fields.map((rule, index) => (
        <RuleRow
          key={index}
          rule={rule}
          number={index + 1}
          onChange={(changed) => setFields(fields.toSpliced(index, 1, ...changed))}
        />
      ))}
      {fields.length > 0 && (
        <div className="row">
          <button
            type="button"
            className="button"
            onClick={() => setFields([...fields, { name: '', selector: '' }])}
          >
            <Plus /> Add a field
          </button>
          {fields.some(({ selector, attribute }) => !selector.trim() && !attribute) && (
            <span className="muted">
              A field with no selector {rules.each ? "takes all of its record's text" : 'is left out'}.
            </span>
          )}
        </div>
      )}
    </fieldset>
  );
}

/** `onChange` gets the rule, or nothing for its removal. */
function RuleRow({
  rule,
  number,
  onChange,
}: {
  rule: FieldRule;
  number: number;
  onChange(rules: FieldRule[]): void;
}) {
  const input = (part: 'name' | 'selector' | 'attribute', placeholder: string) => (
    <input
      aria-label={`Field ${number} ${part}`}
      placeholder={placeholder}
      spellCheck={false}
      required={part === 'name'}
      value={rule[part] ?? ''}
      onChange={({ target: { value } }) =>
        onChange([{ ...rule, [part]: part === 'attribute' ? value || undefined : value }])
      }
    />
  );
  return (
    <div className="rule-row">
      {input('name', 'Field')}
      {input('selector', 'CSS selector')}
      {input('attribute', 'Attribute')}
      <Check value={rule.list === true} onChange={(list) => onChange([{ ...rule, list }])}>
        List
      </Check>
      <button
        type="button"
        className="button quiet"
        aria-label={`Remove field ${number}`}
        onClick={() => onChange([])}
      >
        <X />
      </button>
    </div>
  );
}

export function LinksSection({ fetcher: { follow, nextPages }, change }: SectionProps) {
  const set = (changes: Partial<Follow>) => follow && change({ follow: { ...follow, ...changes } });
  return (
    <fieldset className="card">
      <legend>Links</legend>
      <Check
        value={nextPages !== undefined && !follow}
        onChange={(isOn) =>
          change({ nextPages: isOn ? { maxPages: USUAL_LISTING_PAGES } : undefined, follow: undefined })
        }
      >
        Fetch a listing's next pages
      </Check>
      {nextPages && !follow && (
        <div className="inputs">
          <NumberInput
            label={LABELS['nextPages.maxPages']}
            min={1}
            step={1}
            value={nextPages.maxPages}
            onChange={(maxPages) => change({ nextPages: { maxPages } })}
          />
        </div>
      )}
      <Check
        value={follow !== undefined}
        onChange={(isOn) => change({ follow: isOn ? FIRST_FOLLOW : undefined, nextPages: undefined })}
      >
        Follow links to more pages
      </Check>
      {follow && (
        <div className="inputs">
          <TextInput
            label={LABELS['follow.selector']}
            required
            value={follow.selector}
            onChange={(selector) => set({ selector })}
          />
          <Select
            label="Stay on"
            value={follow.strategy}
            options={STRATEGIES}
            onChange={(strategy) => strategy && set({ strategy })}
          />
          <NumberInput
            label={LABELS['follow.depth']}
            min={1}
            step={1}
            value={follow.depth}
            onChange={(depth) => set({ depth })}
          />
          <NumberInput
            label={LABELS['follow.maxPages']}
            min={1}
            step={1}
            value={follow.maxPages}
            onChange={(maxPages) => set({ maxPages })}
          />
          <TextInput
            label="Only URLs like"
            placeholder="**/product/**"
            value={follow.include.join(' ')}
            onChange={(globs) => set({ include: globs.split(' ') })}
          />
          <TextInput
            label="Never URLs like"
            placeholder="**/cart*"
            value={follow.exclude.join(' ')}
            onChange={(globs) => set({ exclude: globs.split(' ') })}
          />
        </div>
      )}
    </fieldset>
  );
}
