import type { Store } from '../../client/protocol.ts';
import { countOf, formatSize, formatTime } from '../../display/format.ts';
import { attempt, confirmLoss } from '../shared/ask.tsx';
import { useLive } from '../shared/data.ts';

interface Props {
  name: string;
  folder: Pick<Store, 'listDeleted' | 'bringBack' | 'emptyDeleted'>;
}

export function DeletedFiles({ name, folder }: Props) {
  const { data } = useLive(`deleted ${name}`, () => folder.listDeleted());
  if (!data || data.files + data.deleted.length === 0) return null;
  const amount = `${countOf(data.files, 'deleted file')} (${formatSize(data.size)})`;
  async function empty() {
    if (
      !(await confirmLoss(
        `Empty ${amount}?`,
        `They leave ${name}, and cannot be brought back from it.`,
        'Empty',
      ))
    )
      return;
    await attempt('The files were not emptied', () => folder.emptyDeleted());
  }
  return (
    <>
      {data.files > 0 && (
        <div className="row">
          <h3>The folder still has {amount}</h3>
          <button type="button" className="button push" onClick={empty}>
            Empty deleted files
          </button>
        </div>
      )}
      <ul>
        {data.deleted.map(({ deletion, at, what }) => (
          <li key={JSON.stringify(deletion)} className="row">
            {what} <span className="muted">deleted {formatTime(at)} UTC</span>
            <button
              type="button"
              className="link push"
              onClick={() => attempt('It was not brought back', () => folder.bringBack(deletion))}
            >
              Bring back
            </button>
          </li>
        ))}
      </ul>
    </>
  );
}
