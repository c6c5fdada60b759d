import { Link } from 'react-router';
import { useCollection } from '../shared/data.ts';
import { Empty } from '../shared/Empty.tsx';

export function NothingShared() {
  const { id, sources } = useCollection();
  if (sources.length < 2)
    return (
      <Empty title="There is only one shop">
        <p>
          Import a second shop's scrape into this collection. Then{' '}
          <Link to={`/c/${id}/matches`}>review the matches</Link> between them.
        </p>
      </Empty>
    );
  return (
    <Empty title="No products are matched yet">
      <p>Shops are compared on the products that they share. Larder can suggest which those are.</p>
      <Link className="button primary" to={`/c/${id}/matches`}>
        Review suggested matches
      </Link>
    </Empty>
  );
}
