import { Link } from 'react-router';
import { store } from '../../client/store.ts';
import type { Refusal } from '../../core/judge/question.ts';
import { countOf } from '../../display/format.ts';
import { Refusals } from '../import/ReportDialog.tsx';
import { ask, attempt } from '../shared/ask.tsx';
import { CloseButton, Dialog } from '../shared/Dialog.tsx';
import { formatSpan } from './format.ts';

/** `leftOut` are files of the same drop that are not data. */
export const importRates = (files: File[], leftOut: Refusal[] = []) =>
  attempt('No rates were imported', async () => {
    const report = await store.importRates(files);
    const refused = [...report.refused, ...leftOut];
    await ask((close) => (
      <Dialog
        title="Exchange rates imported"
        onCancel={() => close()}
        actions={<CloseButton>Done</CloseButton>}
      >
        {report.rates.map((file) => (
          <p key={`${file.name} ${file.lastDay} ${file.isNew}`}>
            <strong>{file.name}</strong>: {countOf(file.currencies, 'currency', 'currencies')},{' '}
            {formatSpan(file)}.{!file.isNew && ' It was here already.'}
          </p>
        ))}
        <p>
          They serve every collection, and add no items.{' '}
          <Link to="/rates" onClick={() => close()}>
            See the rates
          </Link>
        </p>
        {refused.length > 0 && <Refusals refused={refused} />}
      </Dialog>
    ));
  });
