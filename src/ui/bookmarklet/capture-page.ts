/**
 * The page as the user sees it, as HTML, with only what extraction reads. It runs on the shop's page as text, so it
 * must use nothing from outside its own body.
 */
export function capturePage(): string {
  const LEFT_OUT =
    'script:not([type="application/ld+json"]),style,noscript,template,iframe,object,embed,svg,canvas,video,audio,' +
    'textarea,option,optgroup,datalist,[contenteditable]:not([contenteditable=false]),' +
    'input:not([type=submit],[type=button],[type=image]),link:not([itemprop],[rel=canonical],[rel=next]),' +
    'meta:not([itemprop],[property^="og:"],[property^="product:"],[name^="twitter:"])';
  const MARKUP = '[itemprop],[itemscope],script[type="application/ld+json"]';
  const SITE_BAR = 'header,footer,nav,[role=banner],[role=contentinfo],[role=navigation]';
  const KEPT =
    /^(?:id|class|lang|role|type|rel|alt|title|disabled|property|content|item\w+|aria-(?:label|disabled|hidden))$/;
  const KEPT_DATA =
    /^data-.*(?:price|amount|currency|sku|asin|product|stock|availab|strike|test|qa|component)/;
  const SECRET =
    /token|csrf|xsrf|nonce|sess|auth(?!or)|secret|passw|signature|mail|customer|user|^(?:sid|key|sig)$/i;
  const EMAIL = /[\w.+-]{1,64}@[a-z\d-]{1,63}(?:\.[a-z]{2,24}){1,4}/gi;

  const escaped = (text: string) => text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

  /** An escape is matched first, so that the `n` of a line break is not taken for the start of an address. */
  const safeJson = (json: string) =>
    json.replace(new RegExp(`(\\\\u[\\da-f]{4}|\\\\.)|${EMAIL.source}`, 'gi'), '$1').replace(/</g, '\\u003c');

  function withoutSecrets(address: string): string {
    try {
      const url = new URL(address, document.baseURI);
      for (const name of [...url.searchParams.keys()]) if (SECRET.test(name)) url.searchParams.delete(name);
      const anchor = SECRET.test(url.hash) ? '' : url.hash;
      return /^https?:$/.test(url.protocol)
        ? url.origin + url.pathname.replace(/;.*/, '') + url.search + anchor
        : '';
    } catch {
      return '';
    }
  }

  function attributesOf(element: Element): string {
    const kept = [...element.attributes].map(({ name, value }) => {
      if (name === 'href' || name === 'src') return ` ${name}="${escaped(withoutSecrets(value))}"`;
      const isKept =
        KEPT.test(name) ||
        (KEPT_DATA.test(name) && !SECRET.test(name + value) && value.length < 200) ||
        (name === 'value' && element.matches('input,data')) ||
        (name === 'name' && element.matches('meta'));
      return isKept ? ` ${name}="${escaped(value.replace(EMAIL, ''))}"` : '';
    });
    return kept.join('');
  }

  /** The bars across a site hold the user's name, address and basket. */
  const isSiteBar = (element: Element) =>
    element.matches(SITE_BAR) &&
    !element.closest('main,article,section,li,form') &&
    !element.querySelector(`h1,main,${MARKUP}`) &&
    element.getBoundingClientRect().width > 0.9 * document.body.clientWidth;

  const isInvisible = (element: Element) => getComputedStyle(element).visibility !== 'visible';

  /** Some shops draw the currency's sign with a style sheet. */
  const drawnSign = (element: Element, side: string) =>
    /^"([^"]{0,3}\p{Sc}\s?)"$/u.exec(getComputedStyle(element, side).content)?.[1] ?? '';

  function childrenOf(element: Element): Node[] {
    const slotted = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
    return slotted.length > 0 ? slotted : [...(element.shadowRoot ?? element).childNodes];
  }

  function spell(node: Node, isUnseen: boolean): string {
    if (node instanceof Text)
      return isUnseen && !node.parentElement?.closest('[itemprop]:not([itemscope])')
        ? ''
        : escaped(node.data.replace(EMAIL, ''));
    if (!(node instanceof Element) || node.matches(LEFT_OUT) || isSiteBar(node)) return '';
    const tag = node.localName;
    if (tag === 'script')
      return `<script type="application/ld+json">${safeJson(node.textContent ?? '')}</script>`;

    const style = getComputedStyle(node);
    const isHidden =
      !node.matches('html,body,head,head *,meta,link') &&
      (style.display === 'none' || (isInvisible(node) && [...node.querySelectorAll('*')].every(isInvisible)));
    if (isHidden && !node.matches(MARKUP) && !node.querySelector(MARKUP))
      return `<${tag} hidden></${tag}>`.replace('</br>', '');
    const struck = style.textDecorationLine.includes('line-through')
      ? ' style="text-decoration:line-through"'
      : '';
    const start = `<${tag}${attributesOf(node)}${isHidden ? ' hidden' : ''}${struck}>`;
    if (node.matches('area,base,br,col,hr,img,input,link,meta,source,track,wbr')) return start;
    const content = childrenOf(node).map((child) => spell(child, isUnseen || isHidden));
    const hasSign = node.childElementCount === 0 && /\d/.test(content.join(''));
    const [before, after] = ['::before', '::after'].map((side) =>
      hasSign ? escaped(drawnSign(node, side)) : '',
    );
    return `${start}${before}${content.join('')}${after}</${tag}>`;
  }

  return `<!doctype html>\n${spell(document.documentElement, false)}\n`;
}
