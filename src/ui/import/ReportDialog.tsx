import { Link } from 'react-router';
import type { ImportReport } from '../../core/intake.ts';
import type { Refusal } from '../../core/judge/question.ts';
import { countOf } from '../../display/format.ts';
import { TallyFigures } from '../files/TallyFigures.tsx';
import { SuspectList } from '../problems/SuspectList.tsx';
import { CloseButton, Dialog } from '../shared/Dialog.tsx';

interface Props {
  report: ImportReport;
  /** The label of a button that closes it and leads nowhere. */
  stayLabel: string | undefined;
  /** `isDone` is false if the user chose where to go. */
  reply(isDone: boolean): void;
}

export function ReportDialog({ report, stayLabel, reply }: Props) {
  const close = () => reply(false);
  const { files, refused, problems, suspect, suspectExamples, notes, collectionId } = report;
  const title = `Imported ${files.length === 1 ? files[0]?.name : countOf(files.length, 'file')}`;
  return (
    <Dialog
      title={title}
      size="medium"
      onCancel={() => reply(true)}
      actions={
        <>
          {stayLabel && (
            <button type="button" className="button" onClick={close}>
              {stayLabel}
            </button>
          )}
          <CloseButton>Done</CloseButton>
        </>
      }
    >
      <TallyFigures tally={report} />
      {problems > 0 && (
        <p className="notice">
          {countOf(problems, 'record or value', 'records or values')} could not be used. The rest is loaded.{' '}
          <Link to={`/c/${collectionId}/problems`} onClick={close}>
            See the problems
          </Link>
        </p>
      )}
      <SuspectList collectionId={collectionId} count={suspect} examples={suspectExamples} onLeave={close} />
      {notes.map((note) => (
        <p key={note} className="muted">
          {note}
        </p>
      ))}
      {refused.length > 0 && (
        <>
          <h3>{countOf(refused.length, 'file')} left out</h3>
          <Refusals refused={refused} />
        </>
      )}
    </Dialog>
  );
}

export function Refusals({ refused }: { refused: Refusal[] }) {
  return (
    <div className="notice error" role="alert">
      {refused.length === 0 && <p>There are no files in it.</p>}
      {refused.map(({ name, reason }) => (
        <p key={name}>
          <strong>{name}</strong>: {reason}
        </p>
      ))}
    </div>
  );
}
