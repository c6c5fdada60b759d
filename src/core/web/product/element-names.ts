import { nameList } from './names.ts';

export const PRICE =
  nameList(`*price*, *preis*, prix*, *precio*, preco*, *prezz*, *prijs*, pris, cena*, ceny, pret, *fiyat*,
  hinta, harga, gia, prc*, cost, money, amount, valor`);

export const CENTS = nameList(
  'sup, small, cent*, *decimal*, dec, fraction*, penn*, pence, minor, kop*, super*',
);

export const STRUCK = nameList(
  '*strike*, *line through*, *crossed*, cross out, barre*, *tachado*, *barrat*, *slashed*, *streich*',
);
