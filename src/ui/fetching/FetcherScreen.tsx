import { PrivateHostNotice } from './PrivateHostNotice.tsx';
import './fetch.css';
import { useMutation, useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { Link, useNavigate, useParams } from 'react-router';
import { fetching } from '../../client/fetching.ts';
import { hostOf } from '../../core/clean/url.ts';
import { parseFetcher } from '../../core/fetching/check.ts';
import { type Fetcher, fetcherSchema } from '../../core/fetching/fetcher.ts';
import { unusedName } from '../../core/file-names.ts';
import { useCollection } from '../shared/data.ts';
import { Empty } from '../shared/Empty.tsx';
import { Form } from '../shared/Form.tsx';
import { useAccount } from './AccountInputs.tsx';
import { FieldsSection, filledInFields, LinksSection } from './ExtractSections.tsx';
import { LABELS } from './labels.ts';
import { PagesSection } from './PagesSection.tsx';
import { ProviderSection } from './ProviderSection.tsx';
import { ScheduleSection } from './ScheduleSection.tsx';
import { TrialSection } from './TrialSection.tsx';
import { useFetchers } from './use-fetchers.ts';
import { usePrivateHosts } from './use-private-hosts.ts';

const BLANK: Fetcher = { ...fetcherSchema.parse({ name: 'blank' }), name: '' };

export function FetcherScreen() {
  const { id: collectionId } = useCollection();
  const { fetcherId = '' } = useParams();
  const fetchers = useFetchers();
  const found = fetchers?.find(({ id }) => id === fetcherId);
  const { data: urls, isError } = useQuery({
    queryKey: ['urls', fetcherId],
    queryFn: () => fetching.urlsOf(collectionId, fetcherId),
    enabled: found !== undefined,
    gcTime: 0,
  });
  if (!fetchers || (found && !urls && !isError)) return null;
  if (!found && fetcherId !== 'new') {
    return (
      <Empty title="This fetcher is not here">
        <Link to="../fetch">See the fetchers</Link>
      </Empty>
    );
  }
  const names = fetchers.flatMap((other) => (other === found ? [] : [other.fetcher.name]));
  return (
    <FetcherForm
      key={fetcherId}
      savedId={found?.id}
      saved={found?.fetcher ?? BLANK}
      savedUrls={urls ?? []}
      names={names}
    />
  );
}

function FetcherForm({
  savedId,
  saved,
  savedUrls,
  names,
}: {
  savedId?: string;
  saved: Fetcher;
  savedUrls: string[];
  names: string[];
}) {
  const { id: collectionId } = useCollection();
  const navigate = useNavigate();
  const [id] = useState(() => savedId ?? crypto.randomUUID());
  const [fetcher, setFetcher] = useState(saved);
  const [text, setText] = useState(() => savedUrls.join('\n'));
  const { noteDropped, privateHostsFor } = usePrivateHosts(saved, savedUrls);
  const [refusedHost, setRefusedHost] = useState<string>();
  const account = useAccount(fetcher.provider === 'direct' ? undefined : fetcher.provider);
  const section = {
    fetcher,
    change: (changes: Partial<Fetcher>) => setFetcher((old) => ({ ...old, ...changes })),
  };

  async function draft() {
    const { urls } = await fetching.readUrls(text);
    const name =
      fetcher.name.trim() || unusedName(hostOf(urls[0] ?? '') ?? fetcher.own?.source ?? 'Own items', names);
    const filled = (texts: string[] = []) => texts.map((one) => one.trim()).filter(Boolean);
    const follow = fetcher.follow && {
      ...fetcher.follow,
      include: filled(fetcher.follow.include),
      exclude: filled(fetcher.follow.exclude),
    };
    const rules = {
      ...fetcher.rules,
      fields: filledInFields(fetcher.rules),
    };
    const priorities = fetcher.priorities.filter((one) => one.text.trim());
    const privateHosts = await privateHostsFor(fetcher, text, urls);
    return {
      id,
      urls,
      fetcher: parseFetcher({ ...fetcher, name, follow, rules, priorities, privateHosts }, LABELS),
    };
  }
  const saving = useMutation({
    async mutationFn() {
      await fetching.save(collectionId, await draft());
      await account.save();
    },
    onSuccess: () => navigate('../fetch'),
  });

  return (
    <div className="screen">
      <Form
        className="fetcher-form"
        onChange={() => saving.isError && saving.reset()}
        onSubmit={() => saving.mutateAsync().catch(() => {})}
      >
        <h2>{savedId ? `Edit ${saved.name}` : 'New fetcher'}</h2>
        <PagesSection {...section} text={text} onText={setText} onListed={noteDropped} />
        <ProviderSection {...section} account={account} />
        <FieldsSection {...section} />
        <LinksSection {...section} />
        <TrialSection
          hasCssRules={fetcher.rules.fields.length > 0}
          test={async (options) => {
            const trial = await fetching.test(collectionId, await draft(), {
              ...options,
              account: account.edited,
            });
            setRefusedHost(trial.attempt.refusedHost);
            return trial;
          }}
        />
        {refusedHost && !fetcher.privateHosts?.includes(refusedHost) && (
          <PrivateHostNotice
            host={refusedHost}
            allow={async () =>
              section.change({ privateHosts: [...(fetcher.privateHosts ?? []), refusedHost] })
            }
          />
        )}
        <ScheduleSection {...section} listed={text.split('\n').filter(Boolean).length} />
        {saving.error && (
          <p className="notice error" role="alert">
            {saving.error.message}
          </p>
        )}
        <div className="row">
          <button type="submit" className="button primary" disabled={saving.isPending}>
            Save fetcher
          </button>
          <Link className="button" to="../fetch">
            Cancel
          </Link>
          <span className="muted">Saving fetches nothing.</span>
        </div>
      </Form>
    </div>
  );
}
