import { createElement, Fragment } from 'react';
import { Link } from 'react-router';
import { displayable, type Span, type Target, type Text } from '../../display/text.ts';
import { sqlLink } from '../sql/sql-link.ts';
import { useCollection } from './data.ts';

export function linkTo(collectionId: string, target: Target): { to: string; state?: unknown } {
  if ('sql' in target) return sqlLink(collectionId, target.sql);
  return { to: target.path.startsWith('/') ? target.path : `/c/${collectionId}/${target.path}` };
}

export function LinkedText({ text }: { text: Text }) {
  const { id } = useCollection();
  function render({ text: words, to, style }: Span) {
    const shown = style === 'strong' ? <strong>{displayable(words)}</strong> : displayable(words);
    const isolated = <bdi className={style}>{shown}</bdi>;
    return to ? <Link {...linkTo(id, to)}>{isolated}</Link> : isolated;
  }
  // As separate arguments, the parts need no keys.
  return createElement(
    Fragment,
    null,
    ...text.map((part) => (typeof part === 'string' ? displayable(part) : render(part))),
  );
}
