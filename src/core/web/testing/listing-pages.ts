export const GOODS = [
  { name: 'Steel Kettle', slug: 'kettle', price: '$19.00' },
  { name: 'Oak Tray, large', slug: 'tray', price: '$24.50', was: '$30.00' },
  { name: 'Wool Cosy', slug: 'cosy', isOut: true },
  { name: 'Mug', slug: 'mug', price: '$4.99' },
];

const tile = ({ name, slug, price = '', was = '', isOut = false }) =>
  `<li class="${was ? 'offer' : 'tile'}"><a href="/${slug}"><img src="a.jpg"></a><h3><a href="/${slug}">${name}</a></h3>
  ${was && `<del>${was}</del>`} <b>${price}</b>${isOut ? '<i>Sold out</i>' : ''}</li>`;
export const tiles = (goods = GOODS) => `<ul>${goods.map(tile).join('')}</ul>`;
export const OTHERS = tiles(
  [1, 2, 3, 4, 5, 6].map((n) => ({ name: `Spoon ${n}`, slug: `spoon-${n}`, price: `$${n}.25` })),
);

const FRAME = `<header><a href="/"><img alt="Hill"></a><p>Free delivery over $50 <a href="/delivery">Details</a></p>
  <nav><ul><li><a href="/gifts-25">Gifts under $25</a><li><a href="/gifts-50">Gifts under $50</a></ul></nav>
  <div class="mini-cart">${OTHERS}</div></header>`;
const FILTERS = `<div><ul><li><a href="/kitchen/cheap">Under $10</a> (3)<li><a href="?price=10-20"><span>$10</span> to <span>$20</span></a>
  <li><a href="/kitchen/dear"><span>Over</span> <span>$20</span></a></ul><p><span>$0</span><span class="price">$250.00</span></p><label><input type="checkbox">Out of stock</label></div>`;
export const category = (grid) =>
  `<title>Kitchen | Hill</title>${FRAME}<main><h1>Kitchen</h1>${FILTERS}${grid}<div><h2>Recently viewed</h2>${OTHERS}</div></main>`;

const each = (draw) => GOODS.map((good) => draw({ price: '', was: '', ...good })).join('');

/** Written after the structure of each platform's default theme. */
export const THEMES = {
  'plain cards': tiles(),
  'two rows': `<div class="row">${tiles(GOODS.slice(0, 2))}</div><div class="row">${tiles(GOODS.slice(2))}</div>`,
  'two grids': `<section><h2>Brewing</h2>${tiles(GOODS.slice(0, 2))}</section><section><h2>Serving</h2>${tiles(GOODS.slice(2))}</section>`,
  'a table': `<table><tr><th><a href="?sort=name">Name</a><th>Code<th>Price${each(
    ({ name, slug, price, was, isOut }) =>
      `<tr><td><a href="/${slug}">${name}</a><td>HK-${slug.length}<td>${was && `<s>${was}</s>`} ${price}<td>${isOut ? 'Out of stock' : 'In stock'}</tr>`,
  )}</table>`,
  'utility classes, in one link': `<div class="grid grid-cols-4">${each(
    ({ name, slug, price, was, isOut }) =>
      `<a class="group block" href="/${slug}"><img alt=""><span class="absolute top-0">${isOut ? 'Sold out' : 'New'}</span>
      <p class="text-sm">${name}</p><p class="text-xs">Made by hand in our own workshop</p>
      <p class="mt-1"><span>${price}</span> <span class="line-through">${was}</span></p></a>`,
  )}</div>`,
  'hashed classes, under an empty link': `<div class="css-9x">${each(
    ({ name, slug, price, was, isOut }) =>
      `<div class="css-1k${was && 'z'}"><a class="css-q" href="/${slug}"></a><img alt="${name}"><div class="css-b">Hill &amp; Sons</div>
      <div class="css-n">${name}</div><div><span class="css-p">${price}</span><span class="css-w">${was}</span></div>
      <button>${isOut ? 'Sold out' : 'Add to cart'}</button></div>`,
  )}</div>`,
  Shopify: `<div class="facets-vertical"><ul id="product-grid">${each(
    ({ name, slug, price, was, isOut }) =>
      `<li class="grid__item"><div class="card-wrapper"><div class="card__inner"><img alt="${name}">
      <h3 class="card__heading"><a href="/collections/kitchen/products/${slug}">${name}</a></h3>
      <span class="badge">${isOut ? 'Sold out' : was && 'Sale'}</span></div>
      <div class="card__content"><h3 class="card__heading h5"><a href="/collections/kitchen/products/${slug}">${name}</a></h3>
      <div class="price ${was && 'price--on-sale'}"><div class="price__regular"><span class="visually-hidden">Regular price</span>
      <span class="price-item price-item--regular">${price}</span></div><div class="price__sale">
      <span class="visually-hidden">Regular price</span><s class="price-item price-item--regular">${was}</s>
      <span class="visually-hidden">Sale price</span><span class="price-item price-item--sale">${price}</span></div>
      <small class="unit-price hidden">$1.10 / per</small></div></div></div></li>`,
  )}</ul></div>`,
  WooCommerce: `<ul class="products columns-4">${each(
    ({ name, slug, price, was, isOut }) =>
      `<li class="product ${isOut ? 'outofstock' : 'instock'} ${was && 'sale'} product_cat-related-gifts">
      <a class="woocommerce-loop-product__link" href="/product/${slug}">${was && '<span class="onsale">Sale!</span>'}<img>
      <h2 class="woocommerce-loop-product__title">${name}</h2><span class="price">${was && `<del>${was}</del> <span class="screen-reader-text">Original price was: ${was}.</span>`}
      <ins><bdi>${price}</bdi></ins></span></a>
      <a class="button" href="${isOut ? `/product/${slug}` : `?add-to-cart=${slug}`}">${isOut ? 'Read more' : 'Add to cart'}</a></li>`,
  )}</ul>`,
  Magento: `<ol class="products list items">${each(
    ({ name, slug, price, was, isOut }) =>
      `<li class="item product product-item"><div><a class="product photo" href="/${slug}"><img></a><div class="details">
      <strong class="product name"><a class="product-item-link" href="/${slug}">${name}</a></strong><a href="/${slug}#reviews">12 Reviews</a>
      <div class="price-box"><span class="special-price"><span class="price">${price}</span></span>
      ${was && `<span class="old-price"><span>Regular Price</span> <span class="price">${was}</span></span>`}</div>
      ${isOut ? '<div class="stock unavailable">Out of stock</div>' : '<button>Add to Cart</button>'}<a href="#">Add to Wish List</a></div></div></li>`,
  )}</ol>`,
  PrestaShop: `<div class="products row">${each(
    ({ name, slug, price, was, isOut }) =>
      `<div class="product"><article class="product-miniature"><a href="/${slug}"><img alt="${name}"></a><a href="#">Quick view</a>
      <h2 class="product-title"><a href="/${slug}">${name.length > 12 ? `${name.slice(0, 9)}...` : name}</a></h2>
      <div class="product-price-and-shipping">${was && `<span class="regular-price">${was}</span><span class="discount-amount">-$5.50</span>`}
      <span class="price">${price}</span></div><ul class="product-flags">${isOut ? '<li>Out-of-Stock</li>' : ''}</ul></article></div>`,
  )}</div>`,
  BigCommerce: `<ul class="productGrid">${each(
    ({ name, slug, price, was, isOut }) =>
      `<li class="product"><article class="card"><figure><a href="/${slug}"><img></a>
      <a class="button" href="/cart.php?action=add&product_id=1">${isOut ? 'Out of stock' : 'Add to Cart'}</a></figure>
      <p><a href="/hill">Hill</a></p><h3 class="card-title"><a href="/${slug}">${name}</a></h3>
      <div style="${was ? '' : 'display: none;'}">Was: <span class="price price--non-sale">${was}</span></div>
      <div><span class="price price--withoutTax">${price}</span></div></article></li>`,
  )}</ul>`,
  'a marketplace': `<div class="results">${each(
    ({ name, slug, price, was, isOut }) =>
      `<div class="result"><div><a href="/${slug}"><img></a></div><div><a href="/${slug}"><h2><span>${name}</span></h2></a>
      <div><div><a href="/${slug}"><span class="a-price">${price}</span> ${was && `List: <span data-a-strike="true">${was}</span>`}</a></div>
      ${isOut ? '<p>Currently unavailable.</p>' : `<p>$3.99 delivery</p><p>More buying choices $3.10 <a href="/offers/${slug}">(4 used offers)</a></p>`}</div></div></div>`,
  )}</div>`,
};
