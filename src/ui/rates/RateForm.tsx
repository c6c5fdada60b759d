import { useMutation } from '@tanstack/react-query';
import { ArrowLeftRight } from 'lucide-react';
import { useState } from 'react';
import { store } from '../../client/store.ts';
import { dayOf } from '../../core/days.ts';
import { LarderError } from '../../core/errors.ts';
import { meaningsOf } from '../../core/rates/typed.ts';
import type { RatesView } from '../../core/rates/views.ts';
import { Choice } from '../shared/Choice.tsx';
import { Form } from '../shared/Form.tsx';
import { offerUndo } from '../shared/undo.tsx';
import { formatEquation, formatTypedRate } from './format.ts';

export function RateForm({ coverage, typed }: Pick<RatesView, 'coverage' | 'typed'>) {
  const [currency, setCurrency] = useState('');
  const [date, setDate] = useState('');
  const [{ text, chosen }, setAmount] = useState<{ text: string; chosen?: number }>({ text: '' });
  const [isInEuros, setInEuros] = useState(false);

  const meanings = meaningsOf(text);
  const amount = meanings.length > 1 ? chosen : meanings[0];
  const perEuro = amount && (isInEuros ? 1 / amount : amount);
  const named = currency || 'the currency';
  const latest = coverage.find((known) => known.currency === currency)?.latest;

  const add = useMutation({
    async mutationFn() {
      if (meanings.length === 0) throw new LarderError(`"${text}" is not a number above zero, such as 1.17.`);
      if (!perEuro) throw new LarderError(`Choose what ${text} means.`);
      const day = dayOf(Date.parse(date));
      const old = typed.find((rate) => rate.currency === currency && rate.day === day);
      await store.setRate({ currency, day, perEuro });
      setAmount({ text: '' });
      if (old && old.perEuro !== perEuro)
        offerUndo(`This replaces ${formatTypedRate(old)}.`, () => store.setRate(old));
    },
  });

  return (
    // The mutation keeps its error, which is shown below.
    <Form
      className="stack"
      onChange={() => add.isError && add.reset()}
      onSubmit={() => add.mutateAsync().catch(() => {})}
    >
      <div className="row">
        <label className="labelled">
          Currency code
          <input
            required
            size={8}
            maxLength={3}
            value={currency}
            onChange={({ target }) => setCurrency(target.value.toUpperCase())}
          />
        </label>
        <label className="labelled">
          From
          <input
            required
            type="date"
            max="9999-12-31"
            value={date}
            onChange={({ target }) => setDate(target.value)}
          />
        </label>
        <label className="labelled">
          {isInEuros ? `1 ${currency || 'unit'} in EUR` : `1 EUR in ${named}`}
          <input
            required
            inputMode="decimal"
            size={16}
            value={text}
            onChange={({ target }) => setAmount({ text: target.value })}
          />
        </label>
        <button type="button" className="button" onClick={() => setInEuros(!isInEuros)}>
          <ArrowLeftRight /> Swap
        </button>
        <button type="submit" className="button primary">
          Add rate
        </button>
      </div>
      {meanings.length > 1 && (
        <Choice
          question={`What does ${text} mean?`}
          chosen={chosen?.toString()}
          answers={meanings.map((meaning, index) => ({
            id: String(meaning),
            label: index === 0 ? `About ${Math.round(meaning)}, with decimals` : `${meaning}, a whole number`,
            effect: `It is ${meaning}`,
          }))}
          onChange={(meaning) => setAmount({ text, chosen: Number(meaning) })}
        />
      )}
      {perEuro && currency && (
        <p role="status">
          <strong>{formatEquation('EUR', perEuro, currency)}</strong>, so{' '}
          {formatEquation(currency, 1 / perEuro, 'EUR')}.
          {latest && (
            <span className="muted"> The latest known is {formatEquation('EUR', latest, currency)}.</span>
          )}
        </p>
      )}
      {add.error && (
        <p className="notice error" role="alert">
          {add.error.message}
        </p>
      )}
    </Form>
  );
}
