import { Link } from 'react-router';
import { PickFiles, PickFolder } from '../import/PickFiles.tsx';
import { Empty } from '../shared/Empty.tsx';

export function NoItems() {
  return (
    <Empty title="No items yet">
      <p>
        Drop your scraper's files anywhere on this page. Larder shows how it would read them before it stores
        anything.
      </p>
      <div className="row">
        <PickFiles label="Choose files" />
        <PickFolder />
      </div>
      <p>
        No scraper? Larder can <Link to="../watching">watch links</Link> and{' '}
        <Link to="../fetch">fetch pages</Link> itself.
      </p>
    </Empty>
  );
}
