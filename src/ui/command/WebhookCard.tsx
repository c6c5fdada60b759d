import { useState } from 'react';
import { pairing } from '../../client/command.ts';
import { messageOf } from '../../core/errors.ts';
import type { PairingStatus, WebhookFormat } from '../../core/pairing-protocol.ts';
import { attempt, confirmLoss } from '../shared/ask.tsx';
import { Form } from '../shared/Form.tsx';
import { once } from '../shared/repeats.ts';
import { Select } from '../shared/Select.tsx';

const FORMATS: Record<WebhookFormat, string> = {
  json: 'JSON',
  slack: 'Slack',
  discord: 'Discord',
  ntfy: 'ntfy',
};

export function WebhookCard({
  webhook,
  webhookFailures,
}: Pick<PairingStatus, 'webhook' | 'webhookFailures'>) {
  const [address, setAddress] = useState('');
  const [chosen, setChosen] = useState<WebhookFormat>();
  const [outcome, setOutcome] = useState<{ text: string; isFailure?: boolean }>();
  const isTyped = address.trim() !== '';
  const draft = { address, format: chosen ?? (isTyped ? undefined : webhook?.format) };

  async function report(work: () => Promise<string>) {
    setOutcome(undefined);
    setOutcome(
      await work().then(
        (text) => ({ text }),
        (error) => ({ text: messageOf(error), isFailure: true }),
      ),
    );
  }
  const test = () =>
    report(async () => {
      await pairing.testWebhook(draft);
      return `The webhook took the test message.${isTyped || chosen ? ' Save it to get alerts there.' : ''}`;
    });
  const save = () =>
    report(async () => {
      await pairing.setWebhook(draft);
      setAddress('');
      setChosen(undefined);
      return 'The webhook is saved.';
    });
  async function remove() {
    if (!(await confirmLoss('Remove the webhook?', 'Alerts then go only to Larder’s inbox.', 'Remove')))
      return;
    setOutcome(undefined);
    await attempt('The webhook was not removed', () => pairing.removeWebhook());
  }

  return (
    <Form className="card stack" aria-label="Webhook" onSubmit={save}>
      <h2>Webhook</h2>
      {webhook ? (
        <p>
          New alerts go to <strong>{webhook.host}</strong>, in the {FORMATS[webhook.format]} format. The rest
          of the address is a secret, so it is not shown again.
        </p>
      ) : (
        <p className="muted">
          Get new alerts in Slack, Discord, ntfy or a program of your own. Without a webhook, they wait in
          Larder’s inbox.
        </p>
      )}
      {webhookFailures.length > 0 && (
        <p className="notice error" role="alert">
          <strong>Alerts could not be sent.</strong> {webhookFailures.join(' ')} A test that gets through
          sends them at once.
        </p>
      )}
      <div className="row webhook-inputs">
        <label className="labelled">
          Webhook address
          <input
            inputMode="url"
            autoComplete="off"
            spellCheck={false}
            placeholder={webhook ? 'Paste another to replace it' : 'https://ntfy.sh/your-topic'}
            value={address}
            onChange={({ target }) => setAddress(target.value)}
          />
        </label>
        <Select<WebhookFormat>
          label="Format"
          none={isTyped || !webhook ? 'By its address' : undefined}
          value={draft.format}
          options={Object.entries(FORMATS) as [WebhookFormat, string][]}
          onChange={setChosen}
        />
      </div>
      <div className="row">
        <button type="submit" className="button primary" disabled={!isTyped && !(webhook && chosen)}>
          Save
        </button>
        <button type="button" className="button" disabled={!isTyped && !webhook} onClick={() => once(test)}>
          Send a test
        </button>
        {webhook && (
          <button type="button" className="link push" onClick={remove}>
            Remove
          </button>
        )}
      </div>
      {outcome && (
        <p
          className={outcome.isFailure ? 'notice error' : 'notice good'}
          role={outcome.isFailure ? 'alert' : 'status'}
        >
          {outcome.text}
        </p>
      )}
    </Form>
  );
}
