import '../recipe/RecipeEditor.css';
import { useMutation } from '@tanstack/react-query';
import { FlaskConical, LoaderCircle } from 'lucide-react';
import { useState } from 'react';
import { STORED } from '../../core/fetching/attempt.ts';
import type { Trial } from '../../core/fetching/views.ts';
import { countOf } from '../../display/format.ts';
import { correctTestedPrice } from '../correct/correct-price.tsx';
import { PreviewRows } from '../recipe/PreviewRows.tsx';
import { useCollection } from '../shared/data.ts';
import { credits, unmatchedFields } from './describe.ts';

const RAW_RECORDS_SHOWN = 3;

interface Props {
  test(options: { url: string; afresh: boolean }): Promise<Trial>;
  hasCssRules: boolean;
}

export function TrialSection({ test, hasCssRules }: Props) {
  const { id } = useCollection();
  const [url, setUrl] = useState('');
  const { mutate, data, error, isPending } = useMutation({
    mutationFn: (afresh: boolean) => test({ url: url.trim(), afresh }),
  });
  async function correct({ attempt }: Trial) {
    if (await correctTestedPrice(id, attempt)) mutate(false);
  }
  return (
    <fieldset className="card">
      <legend>Test</legend>
      <div className="row">
        <button type="button" className="button" disabled={isPending} onClick={() => mutate(false)}>
          {isPending ? <LoaderCircle className="spin" /> : <FlaskConical />} Test
        </button>
        <input
          aria-label="Page to test"
          placeholder="A URL, or else the first in the list"
          size={40}
          value={url}
          onChange={({ target }) => setUrl(target.value)}
          onKeyDown={(event) => {
            if (event.key !== 'Enter') return;
            event.preventDefault();
            if (!isPending) mutate(false);
          }}
        />
        <span className="muted">A page that arrives is paid for once, however often it is tested.</span>
      </div>
      {error && (
        <p className="notice error" role="alert">
          {error.message}
        </p>
      )}
      {data && <Result {...data} />}
      {data && !hasCssRules && ['ok', 'empty', 'rules failed'].includes(data.attempt.outcome) && (
        <div>
          <button type="button" className="button" onClick={() => correct(data)}>
            {data.attempt.subject?.priced ? 'Wrong price?' : 'Pick the price'}
          </button>
        </div>
      )}
      {data?.attempt.provider === STORED && (
        <div>
          <button type="button" className="link" onClick={() => mutate(true)}>
            Fetch the page afresh
          </button>
        </div>
      )}
    </fieldset>
  );
}

function Result({ attempt, records, preview, links }: Trial) {
  const { outcome, status, cost, provider, note } = attempt;
  const facts = [
    status !== null && `status ${status}`,
    provider === STORED ? 'from the stored page' : cost > 0 && credits(cost),
    countOf(records.length, 'record'),
    links.length > 0 && `${countOf(links.length, 'link')} to follow`,
  ];
  const raw = records.map((record) =>
    Object.fromEntries(Object.entries(record).filter(([name]) => !name.startsWith('_'))),
  );
  const unmatched = unmatchedFields(raw);
  return (
    <>
      <p className={outcome === 'ok' ? 'notice good' : 'notice error'} role="status">
        <strong>{outcome}</strong> · {facts.filter(Boolean).join(' · ')}. {note}
      </p>
      {unmatched.length > 0 && <p className="notice">Nothing was found for {unmatched.join(', ')}.</p>}
      {preview && (
        <>
          <h3>Raw values</h3>
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a scrolling region must be reachable by keyboard. */}
          <pre tabIndex={0}>
            {raw
              .slice(0, RAW_RECORDS_SHOWN)
              .map((record) => JSON.stringify(record, null, 2))
              .join('\n')}
          </pre>
          <PreviewRows shown={preview} fitRows={6} />
          {preview.questions.length > 0 && (
            <p className="notice">
              Its numbers or dates could be read in two ways. If the preview is wrong, set their spelling in
              the fetcher's recipe.
            </p>
          )}
        </>
      )}
    </>
  );
}
