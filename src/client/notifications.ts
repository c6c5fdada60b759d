import { describeAlert } from '../core/alerts/alert.ts';
import { plainText } from '../core/values.ts';
import type { NewAlerts } from '../core/views.ts';

/**
 * Shows one system notification for a batch, if the user allows them. The tag stops several tabs from each showing it.
 */
export function notify({ collectionId, name, count, first, tag }: NewAlerts): void {
  if (globalThis.Notification?.permission !== 'granted') return;
  const body = first.map((alert) => describeAlert(alert, (price) => plainText(price, 'money'))).join('\n');
  const title = `${name}: ${count} new ${count === 1 ? 'alert' : 'alerts'}`;
  new Notification(title, { body, tag, icon: './icon-192.png' }).onclick = () => {
    window.focus();
    location.hash = `/c/${collectionId}/alerts`;
  };
}
