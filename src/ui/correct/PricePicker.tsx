import './correct.css';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { type ReactNode, useId, useState } from 'react';
import { fetching } from '../../client/fetching.ts';
import { messageOf } from '../../core/errors.ts';
import type { PageInQuestion, PriceChoice } from '../../core/web/site-rules/choice.ts';
import { isNameless, siteNameOf } from '../../core/web/site-rules/describe.ts';
import { type SiteRule, siteOf } from '../../core/web/site-rules/rule.ts';
import { ask } from '../shared/ask.tsx';
import { CancelButton, Dialog } from '../shared/Dialog.tsx';
import { CurrencySelect } from './CurrencySelect.tsx';
import type { PricePick } from './picks.ts';

const FIRST_SHOWN = 12;

const SOURCE_NOTES = {
  text: '',
  number: '',
  attribute: 'in an attribute',
  markup: 'in the product markup',
  script: "in a script's data",
};

interface Props {
  page: PageInQuestion;
  /** The site's rule so far, which the choice is added to. */
  rule?: SiteRule | undefined;
  /** Shown above the prices. */
  children?: ReactNode;
  reply(pick?: PricePick): void;
}

/** Asks which price is the product's. It stores nothing. */
export const askForPrice = (page: PageInQuestion, rule?: SiteRule, about?: ReactNode) =>
  ask<PricePick>((reply) => (
    <PricePicker page={page} rule={rule} reply={reply}>
      {about}
    </PricePicker>
  ));

export function PricePicker({ page, rule, children, reply }: Props) {
  const group = useId();
  const [typed, setTyped] = useState('');
  const [clicked, setClicked] = useState<string>();
  const [settled, setSettled] = useState<string>();
  const [showsAll, setShowsAll] = useState(false);
  const [failure, setFailure] = useState('');
  const list = () => fetching.listPrices(page, rule, typed);
  const { data, error, isPlaceholderData } = useQuery({
    queryKey: ['prices', group, typed],
    queryFn: list,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const { choices = [], name = 'this product' } = data ?? {};
  const hasAddress = !isNameless(siteOf(page.url));
  const selectedAmong = (all: PriceChoice[]) =>
    all.find(({ id }) => id === clicked) ?? (typed.trim() ? all[0] : all.find(({ isChosen }) => isChosen));
  const selected = selectedAmong(choices);
  const settledFor = ({ currencies }: PriceChoice) =>
    settled && (currencies.length === 0 || currencies.includes(settled)) ? settled : undefined;

  async function submit() {
    try {
      // Enter may come before the list has caught up with the typing.
      const choice = selectedAmong(data && !isPlaceholderData ? choices : (await list()).choices);
      if (!choice) return;
      // A choice that gives no rule is refused here, where another can still be made.
      await fetching.pickPrice(page, rule, choice, settledFor(choice));
      reply({ id: group, page, choice, settled: settledFor(choice) });
    } catch (cause) {
      setFailure(messageOf(cause));
    }
  }

  return (
    <Dialog
      title="Which is the price?"
      size="medium"
      onCancel={() => reply()}
      onSubmit={submit}
      actions={
        <>
          {selected && selected.currencies.length !== 1 && (
            <CurrencySelect
              codes={selected.currencies}
              value={settledFor(selected) ?? selected.currency}
              onChange={setSettled}
            />
          )}
          <CancelButton onClick={() => reply()} />
          <button type="submit" className="button primary" disabled={!selected && !isPlaceholderData}>
            Use this price
          </button>
        </>
      }
    >
      <p>
        Choose the price of{' '}
        {hasAddress ? (
          <a href={page.url} target="_blank" rel="noreferrer">
            {name}
          </a>
        ) : (
          name
        )}
        . If you correct it, Larder looks in the same place on every page of {siteNameOf(siteOf(page.url))}.
      </p>
      {children}
      <label className="labelled">
        Type the price that you see, or choose it below
        <input
          data-autofocus
          inputMode="decimal"
          autoComplete="off"
          maxLength={40}
          value={typed}
          onChange={({ target }) => {
            setTyped(target.value);
            setClicked(undefined);
            setFailure('');
          }}
        />
      </label>
      {!data && !error && <p className="muted">Reading the page…</p>}
      {choices.length > 0 && (
        <div className="price-choices" role="radiogroup" aria-label="Prices on the page">
          {choices.slice(0, showsAll ? undefined : FIRST_SHOWN).map((choice) => (
            <label key={choice.id}>
              <input
                type="radio"
                name={group}
                checked={choice === selected}
                onChange={() => setClicked(choice.id)}
              />
              <InContext {...choice} />
            </label>
          ))}
        </div>
      )}
      {choices.length > FIRST_SHOWN && !showsAll && (
        <button type="button" className="link" onClick={() => setShowsAll(true)}>
          Show all {choices.length}
        </button>
      )}
      {data?.whyNone && (
        <p className="notice" role="status">
          {data.whyNone}
        </p>
      )}
      {(failure || error) && (
        <p className="notice error" role="alert">
          {failure || messageOf(error)}
        </p>
      )}
    </Dialog>
  );
}

function InContext({ text, above, before, after, source, isStruck, isOtherProduct, isChosen }: PriceChoice) {
  const notes = [
    SOURCE_NOTES[source],
    isStruck && 'an earlier price',
    isOtherProduct && 'of another product?',
  ];
  return (
    <span>
      <bdi className="muted">{above ?? before}</bdi>{' '}
      <bdi className="amount">{isStruck ? <s>{text}</s> : text}</bdi> <bdi className="muted">{after}</bdi>{' '}
      {isChosen && <span className="badge unread">Larder's choice</span>}{' '}
      {notes.some(Boolean) && <span className="badge">{notes.filter(Boolean).join(', ')}</span>}
    </span>
  );
}
