import { expect, test } from 'vitest';
import { Page } from '../page.ts';
import { nextLinkOn } from './next-link.ts';

const HERE = 'https://shop.example/kitchen';
const next = (html, query = '') => nextLinkOn(new Page(html, HERE + query))?.replace(HERE, '');
const link = (href, label, attributes = '') => `<a href="${href}" ${attributes}>${label}</a>`;

test.each([
  'Next',
  'Next page ›',
  'Weiter',
  'Nächste Seite',
  'Suivant',
  'Siguiente',
  'Następna',
  'Далее',
  '次へ',
  '下一页',
  'التالي',
  '›',
  '»',
  '→',
  'Load more',
])('"%s" leads on', (label) => {
  expect(next(link('?start=0', '‹') + link('?start=48', label), '?start=24')).toBe('?start=48');
});

test.each([
  ['<link rel="next" href="?page=2">', '', '?page=2'],
  [link('?p=2', '<svg></svg>', 'aria-label="Go to next page"'), '', '?p=2'],
  [`<ul class="pager"><li class="next">${link('/kitchen/page-2.html', '<i></i>')}</ul>`, '', '/page-2.html'],
  [link('?page=9', '»') + link('?page=2', '›'), '', '?page=2'],
  [
    `${link('?page=1', 1)} <b>2</b> ${link('?page=3', 3)} ${link('?page=9', 9)} ${link('?page=9', '»')}`,
    '?page=2',
    '?page=3',
  ],
  [
    `<p class="pagination">${link('?o=0', 1)} ${link('?o=24', 2, 'class="active"')} ${link('?o=48', 3)}</p>`,
    '?o=24',
    '?o=48',
  ],
  [`<span aria-current="page">1</span> ${link('/kitchen/page/2/', 2)}`, '', '/page/2/'],
  [
    link('?page=1', '', 'class="item--next"') +
      link('?page=3#grid', '', 'class="item--prev" aria-label="Next page"'),
    '?page=2',
    '?page=3',
  ],
  [link('/kitchen-b', 'Next'), '', '-b'],
])('%s at "%s" leads to %s', (html, query, expected) => {
  expect(next(html, query)).toBe(expected);
});

test.each([
  ['a carousel', `<div class="swiper">${link('?slide=2', 'Next')}</div>${link('#hero', '›')}`],
  ['a product', link('/pot', 'Next product') + link('/products/pan', 'Next', 'rel="next"')],
  ['a brand or an offer', link('/next', 'Next Home &amp; Garden') + link('/delivery', 'Next day delivery')],
  ['another site', link('https://other.example/kitchen?page=4', 'Next', 'rel="next"')],
  ['another port', link('https://shop.example:8080/kitchen?page=4', 'Next')],
  ['an arrow in a trail', link('/tea', '›')],
  ['more of something else', link('/about', 'Show more')],
  ['a size', link('?size=4', 4)],
  [
    'the last page',
    `<nav class="pagination">${link('?page=2', '‹')}${link('?page=2', 2)}<b>3</b>${link('?page=3', 'Next')}</nav>`,
  ],
  ['a last page that starts again', link('?page=1', 'Next')],
])('%s is no next page', (_, html) => {
  expect(next(html, '?page=3')).toBeUndefined();
});
