/** What live pages have besides their text, and what the benchmark's pages were stripped of. */

const others = (count) =>
  Array.from({ length: count }, (_, at) => ({
    id: 9000 + at,
    name: `Garden hose ${at}`,
    price: 1099 + 100 * at,
    compare_at_price: 1599 + 100 * at,
    available: at % 2 === 0,
    description: 'Twenty metres, with a reel and a nozzle. '.repeat(8),
  }));

const sheet = (count) =>
  Array.from(
    { length: count },
    (_, at) => `.u${at} .v${at}{margin:${at}px;color:#333}@media (max-width:767px){.w${at}{display:none}}`,
  ).join('');

const HEAD = `<!--[if lt IE 9]><script src="/shim.js"></script><p class="price">$1.11</p><![endif]-->
<style>@media (max-width:767px){h1,.price,span,button{display:none!important}}
@media only screen and (min-width:768px) and (max-width:1023px){div{display:none}}
@media screen and (min-width:1600px){p,span{visibility:hidden}}
@media (max-width:480px),(max-height:400px){span{display:none}}
@media (max-device-width:736px){span,div{display:none}}
@media not all and (min-width:768px){span,div{display:none}}
@media (400px <= width <= 700px){span,div{display:none}}
@media (hover:none) and (pointer:coarse){span,div{display:none}}
@media print{button,form,div{display:none!important}}
@keyframes fade{to{visibility:hidden}}.price:empty,.no-js span{display:none}</style>
<style media="print">span,div{display:none}</style>
<noscript><style>div,span{display:none}</style></noscript>
<script>window.dataLayer=[{ecommerce:{impressions:[{name:'Garden hose',price:'12.34'}]},cart:{total_price:0}}];
var money={format:'$ {{amount}}',freeShippingPrice:5000};if(a<b&&price>1)document.write('<b class="price">$2.22</b>');
gtag('event','view_item_list',{items:[{item_name:'Garden hose',price:12.34},{item_name:'Rake',price:8.5}]});</script>`;

const BODY = `<noscript><h1>Turn on JavaScript</h1><p class="price">$3.33</p></noscript>
<template><style>div,span{display:none}</style><h1>Garden hose</h1><p class="price">$4.44</p><button disabled>Sold out</button>
<div itemscope itemtype="https://schema.org/Product"><meta itemprop="price" content="4.44"></div>
<b class="price" data-price="4.44"></b></template>
<script type="text/x-template"><p class="price">$5.55</p><button>Add to cart</button></script>
<!--[if IE]><p class="price">$6.66</p><![endif]--><!-- <p class="price">$7.77</p> -->`;

/** Fills a page to about `length` characters, a third with styles and the rest with other products' state. */
export function cluttered(html, length) {
  const room = Math.max(length - html.length, 30_000);
  const products = others(Math.round(room / 1300));
  const state = JSON.stringify({ menu: { featured: products }, relatedProducts: products });
  return html
    .replace(/<\/head>|(?=<body)/i, (tag) => `${HEAD}<style>${sheet(Math.round(room / 240))}</style>${tag}`)
    .replace(/<body[^>]*>|<\/h1>/gi, (tag) => tag + BODY)
    .replace(/<\/body>|$/i, (tag) => `<script>window.__STATE__=${state}</script>${tag}`);
}
