import './AlertsScreen.css';
import { Inbox } from './Inbox.tsx';
import { Rules } from './Rules.tsx';

export function AlertsScreen() {
  return (
    <div className="screen alerts-screen">
      <Inbox />
      <Rules />
    </div>
  );
}
