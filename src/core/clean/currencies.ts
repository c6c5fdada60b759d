/**
 * A currency on each line: its ISO 4217 code, the domains of the countries that use it, and what shops print
 * for it. Where currencies share a sign, the first to list it is what the sign means with no other clue.
 */
export const CURRENCIES = `
USD | us ec sv pr pa | $ US$ U$S U$D U$ $US USD$ dollar dollars dólares dolares долл 美元 美金 ドル 달러 دولار
EUR | eu de fr it es pt nl be at ie fi gr sk si ee lv lt lu mt cy hr mc ad sm | € euro euros eura eurot евро ευρώ 欧元 歐元 ユーロ 유로 يورو
GBP | uk gb je gg im | £ ₤ pound pounds 英镑
JPY | jp | ¥ 円 JP¥ yen 日元 엔
CNY | cn | ¥ 元 CN¥ rmb yuan 人民币 块 圆
KRW | kr | ₩ 원 won
INR | in | ₹ Rs र रु रू रुपये rupee rupees
CHF | ch li | Fr SFr franken francs
CAD | ca | $ C$ CA$ CAD$ CDN$ Can$ $CA $CAN dollar dollars
AUD | au | $ A$ AU$ AUS$ AUD$ $AU dollar dollars
NZD | nz | $ NZ$ $NZ dollar dollars
SGD | sg | $ S$ SG$ dollar dollars
HKD | hk | $ HK$ 元 港元 港币 港幣 dollar dollars
TWD | tw | $ NT$ NT NTD 元 台幣
MXN | mx | $ MX$ Mex$ MXN$ peso pesos
BRL | br | R$ $ reais
ARS | ar | $ AR$ peso pesos
CLP | cl | $ CL$ CLP$ peso pesos
CLF | | UF
COP | | $ COL$ CO$ peso pesos
UYU | uy | $ $U UY$ peso pesos
DOP | do | $ RD$ peso pesos
PEN | pe | S/ S/. soles
BOB | bo | Bs
VES | ve | Bs Bs.S
PYG | py | ₲ Gs
CRC | cr | ₡ colones
GTQ | gt | Q quetzales
NIO | ni | C$
JMD | jm | $ J$
TTD | tt | $ TT$
BZD | bz | $ BZ$
CUC | | $ CUC$
SEK | se | kr :- Skr kronor
NOK | no | kr Nkr kroner
DKK | dk fo gl | kr Dkr kroner
ISK | is | kr krónur
PLN | pl | zł zl złotych złote
CZK | cz | Kč Kc korun
HUF | hu | Ft forint
RON | ro | lei leu
MDL | md | lei leu лей
BGN | bg | лв лева
RSD | rs | din dinara дин динара рсд
BAM | ba | KM
MKD | mk | ден денари
ALL | al | lek lekë
HRK | | kn kuna
RUB | ru su xn--p1ai | ₽ руб р рубль рубля рублей RUR
BYN | by | Br руб р рубль рубля рублей бел.руб б.р
UAH | ua | ₴ грн гривень гривен
KZT | kz | ₸ тг тенге
UZS | uz | сум сўм so'm
KGS | kg | сом
GEL | ge | ₾ ლარი
AMD | | ֏ դր драм
AZN | az | ₼ manat
TRY | tr | ₺ TL lira
ILS | il | ₪ NIS ש"ח ש״ח שח
AED | ae | د.إ درهم Dhs Dh dirham dirhams
MAD | ma | د.م درهم Dhs Dh dirham dirhams
SAR | sa | ر.س ريال ریال SR riyal
QAR | qa | ر.ق ريال ریال QR riyal
OMR | om | ر.ع ريال ریال RO
IRR | ir | ريال ریال rial
KWD | kw | د.ك KD دينار
BHD | bh | د.ب BD دينار
JOD | jo | د.أ د.ا JD دينار
IQD | iq | د.ع دينار
TND | tn | د.ت DT دينار
DZD | dz | د.ج دج DA دينار
LYD | | ل.د LD دينار
EGP | eg | £ E£ ج.م جنيه LE L.E
LBP | lb | ل.ل
ZAR | za | R
NGN | ng | ₦ N naira
GHS | gh | ₵ GH₵ GH¢
KES | ke | KSh KShs
TZS | tz | TSh
UGX | ug | USh
ETB | et | Br birr
XOF | sn ci bj bf | CFA FCFA
XAF | cm | CFA FCFA
PKR | pk | Rs rupee rupees
LKR | lk | Rs රු rupee rupees
NPR | np | Rs रु रू rupee rupees
MUR | mu | Rs
BDT | bd | ৳ Tk টাকা
THB | th | ฿ บาท baht
VND | vn | ₫ đ vnđ đồng
IDR | id | Rp rupiah
MYR | my | RM ringgit
PHP | ph | ₱ P peso pesos
KHR | kh | ៛
LAK | | ₭
MMK | mm | Ks
MNT | mn | ₮
MOP | mo | $ MOP$
`;

/** Codes with no sign or domain above, and withdrawn ones that old data still holds. */
export const OTHER_CODES = `AFN ANG AOA AWG BBD BIF BMD BND BSD BTN BWP CDF CUP CVE DJF ERN FJD FKP GIP GMD GNF
  GYD HNL HTG KMF KPW KYD LRD LSL MGA MRU MVR MWK MZN NAD PAB PGK RWF SBD SCR SDG SHP SLE SOS SRD SSP STN SVC SYP
  SZL TJS TMT TOP VUV WST XCD XCG XPF YER ZMW ZWG ATS BEF BYR DEM EEK ESP FIM FRF GRD IEP ITL LTL LVL NLG PTE SKK`;

/** Money that has no ISO code. A toman is ten rials, so it must not pass for the site's currency. */
export const UNCODED_SIGNS = 'تومان toman ₿ BTC ETH USDT';

/** Signs that several currencies share, with no default among them. */
export const UNDECIDED_SIGNS = 'kr kroner ¥ peso pesos ريال ریال riyal دينار Br Bs CFA FCFA francs';

/** Signs that are also words, units or initials. They count only in this letter case and beside a number. */
export const DOUBTFUL_SIGNS = `R N P Q KM NT SR QR RO BD JD DT DA LD LE Ft Ks Gs pound pounds won din
  ALL TOP TRY CUP PEN MAD BOB GEL SOS AMD MOP COP`;

/** Prices in these have no fraction in practice, whatever ISO 4217 allows. */
export const WHOLE_CURRENCIES =
  'JPY KRW VND IDR CLP COP PYG ISK HUF TWD IRR IQD UZS UGX XOF XAF LAK MMK MNT LBP';

export const THREE_DECIMAL_CURRENCIES = 'KWD BHD OMR JOD TND LYD';

/** Shops that charge in these write, or may write, a decimal comma. */
export const COMMA_CURRENCIES = 'EUR BRL ARS UYU TRY DKK NOK SEK PLN CZK RON BGN RSD BAM HRK RUB UAH BYN TND';
