/** Cells that pasted and watched links have in common. */
import { LoaderCircle } from 'lucide-react';
import { formatMoney } from '../../display/format.ts';

export function Address({ url, children }: { url: string; children?: string }) {
  return (
    <a href={url} target="_blank" rel="noreferrer" title={url}>
      {children ?? url.replace(/^https?:\/\/(www\.)?/, '')}
    </a>
  );
}

/** Both are packed. */
export function Price({ price, regular }: { price: string; regular?: string | undefined }) {
  return (
    <>
      {regular && regular !== price && (
        <>
          <s className="muted regular" title="Regular price">
            {formatMoney(regular)}
          </s>{' '}
        </>
      )}
      <strong>{formatMoney(price)}</strong>
    </>
  );
}

export function Waiting({ children }: { children: string }) {
  return (
    <span className="muted waiting">
      <LoaderCircle className="spin" /> {children}
    </span>
  );
}
