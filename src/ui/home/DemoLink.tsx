import { useNavigate } from 'react-router';
import { attempt } from '../shared/ask.tsx';

export function DemoLink() {
  const navigate = useNavigate();
  const start = async () => navigate(`/c/${await (await import('../fetching/demo.ts')).setUpDemo()}/fetch`);
  return (
    <button type="button" className="link" onClick={() => attempt('The demo was not set up', start)}>
      Fetch from the demo shop
    </button>
  );
}
