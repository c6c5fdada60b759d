/**
 * What scrapers call their fields. A term matches a whole word of a label, `*` stands for the rest of a
 * word, and `_` joins the words of a phrase. Accents are left out, since labels lose theirs.
 */
export const VOCABULARY = {
  name: `name title productname itemname headline heading nombre titulo nome nom titre titolo titel naam
    navn namn nimi nazwa tytul nazev nev denumire bezeichnung *name designation libelle urun_adi baslik nama
    название наименование назва 상품명 제품명 품명 이름 제목 商品名 品名 名前 名称 名稱 タイトル 标题 標題`,
  product: `product item article listing producto articulo produto produit prodotto produkt artikel товар`,
  description: `desc description* descri* beschreibung opis popis summary описание 설명 説明 描述`,
  url: `url link href permalink canonical uri enlace lien odkaz ссылка 링크 リンク 链接`,
  image: `image* img* thumb* photo* picture* pic logo icon foto* imagen* imagem immagin* *bild bilder
    zdjeci* obraz* afbeelding изображение фото картинка 사진 이미지 画像 写真 图片 圖片`,
  sku: `sku asin article_number article_no item_number item_no item_code item_id itemid product_id productid
    product_code product_number product_no artikelnummer artikelnr artikel_nr art_nr artnr codigo_producto
    codigo_produto kod_produktu urun_kodu ilan_no артикул 상품코드 상품번호 商品コード 商品番号 品番 货号`,
  gtin: `gtin* ean* upc* isbn* barcode jan_code codigo_de_barras kod_kreskowy штрихкод 바코드 janコード 条码`,
  id: `id uid uuid guid pid key code ref reference* referencia identifier mpn slug handle codigo codice kod
    vin isin ticker nummer nr код 코드 번호 コード 番号 编号`,
  brand: `brand brandname manufacturer maker mfr marca marke hersteller marque fabricant fabricante produttore merk
    marka producent znacka vyrobce varumarke maerke merke бренд производитель 브랜드명 브랜드 제조사 ブランド名 ブランド
    メーカー名 メーカー 品牌`,
  mpn: `mpn modelno modelnumber model_no model_nr model_num model_number model_code partno partnumber part_no
    part_num part_number manufacturer_code manufacturer_number manufacturer_sku mfr_part mfg_part_number
    herstellernummer herstellerartikelnummer hersteller_nr modellnummer reference_fabricant
    referencia_fabricante numero_de_modelo codice_produttore kod_producenta 모델명 모델번호 型番 型号`,
  digits: `zip* postcode postal* plz cep phone tel telefon* telephone`,
  category: `categor* kategori* department breadcrumb* bread_crumb* product_type rubrique rubrik категория
    카테고리 분류 カテゴリ ジャンル 分类 類別`,
  stock: `stock instock availab* inventory estoque existencia* disponib* disponivel verfugbar* lieferbar*
    lager* *bestand dispo dostepn* dostupn* voorraad sklad* stok наличи* 재고 在庫 库存 庫存`,
  aboutStock: `manage* track* threshold policy low from ab date`,
  soldOut: `out_of_stock outofstock oos sold_out soldout unavailable not_available no_stock agotado
    sin_stock esgotado indisponi* ausverkauft esaurito epuise rupture niedostepn* wyprzedan* 품절 売り切れ
    売切 在庫切れ 缺货`,
  currency: `*currency* ccy moneda moeda divisa devise valuta wahrung waehrung waluta валюта 통화 通貨 货币`,
  price: `*price* pricing precio* preco* *preis *preise prix prezz* *prijs pris *priset cena ceny cene pret
    fiyat* hinta hind harga kaina pvp mrp msrp rrp uvp цена ціна стоимость τιμη ราคา سعر السعر 가격 판매가
    정가 할인가 원가 価格 値段 定価 売価 价格 價格 售价 售價 原价 现价 原價 現價 特价 特價 总价 后价 手价
    销价 动价 扣价 场价 线价 会员价 gia`,
  money: `cost costs costo custo coste kosten koszt amount money valor importe betrag fee fees fare rent
    salary wage cents salario gehalt *miete alquiler aluguel loyer czynsz affitto huur kira sueldo salaire
    wynagrodzenie maas gaji зарплата 금액 급여 연봉 월세 金額 料金 家賃 賃料 給与 薪资 租金`,
  current: `sale sales now new current final special offer deal promo* discounted discount reduced selling
    actual after oferta atual nuevo novo ahora por rebajado aktuell* angebot* aktion* sonder* neu* actuel
    solde scontato nowa aktualna akcni akci* reduit remise descuento desconto aanbieding indirimli satis
    yeni diskon jual khuyen_mai новая текущая скидкой акци* 할인가 판매가 セール 特価 販売 现价 現價 售价
    特价 特價 后价 手价 销价 动价 扣价`,
  regular: `old was list listprice oldprice orig* regular* normal* rrp msrp mrp uvp compare* before previous
    prev strike* crossed retail full standard anterior antes antigo lista tachado alt alter streich* statt*
    ancien barre listino vecchio stara poprzednia puvodni bezna oud* advies* eski liste orijinal indirimsiz
    coret asli awal goc sin_descuento sem_desconto avant старая обычная без_скидки до_скидки 정가 정상가
    원가 소비자가 定価 通常 参考 原价 原價 场价 线价`,
  charge: `shipping delivery postage freight envio frete versand* liefer* livraison spedizione dostaw*
    wysylk* доставк* saving* save saved ahorro economia ersparnis off deposit pfand fee fees change diff*
    drop kargo ongkir nebenkosten heizkosten hausgeld kaution caution charges fianza expensas condominio
    iptu aidat 배송 관리비 送料 管理費 敷金 礼金 运费`,
  tax: `tax taxes vat iva mwst tva`,
  qualified: `per unit unitprice unitario ppu m2 sqm sqft kg kilo litre liter litro 100g 100ml grundpreis
    jednostkow* instal* monthly cuota* parcela* rata raty max highest high avg average member* club* loyalty
    prime bulk reference wholesale cost_price excl* ex net netto without ht sin_iva bez_dph без_ндс
    najnizsza 단위 単価 税抜 税別 会员`,
  formatted: `formatted display text label string`,
  elsewhere: `related similar recommend* accessories also history`,
  grade: `energy_rating age_rating ip_rating power_rating`,
  discount: `discount* descuento desconto rabat* remise sconto korting скидка 할인 割引 折扣`,
  promotion: `promo* deal deals offer offers special specials multibuy campaign aktion angebot oferta ofertas
    offre offerta aanbieding actie kampanj kampanya tilbud tarjous akce акция 행사 프로모션 キャンペーン 促销`,
  packSize: `*size pack* format* quantity qty volume weight content* amount measure* unit units uom net tamano cantidad
    peso contenido *menge inhalt grosse gewicht contenance poids quantite inhoud tamanho quantidade gramatura`,
  parcel: `gross brutto bruto packaged parcel carton pallet min minimum max maximum`,
  vehicle: `mileage odometer km kilomet* fuel transmission gearbox engine przebieg getriebe kraftstoff`,
  cents: `cents cent fraction decimal* centavos centimos centimes grosze pence pennies minor nanos копейки`,
  micros: `micros`,
  measure: `percent* pct rate ratio count qty quantity weight width height length depth size area volume
    year age lat latitude lon lng longitude distance duration abv alcohol rooms peso gewicht waga`,
  scraped: `scrap* crawl* fetch* snapshot* observed collected retrieved captured extract* harvested checked
    seen accessed downloaded recorded run releve парсинга сбора colet* consulta captura abruf* abgerufen
    erfasst pobran* 수집 크롤링 取得 収集 采集 抓取`,
  time: `date time timestamp ts datetime day at when fecha data datum *zeit* czas hora dia heure ora godzina
    tid tidpunkt klockan klokken tijd tijdstip aika cas pvm dato
    tarih* saat tanggal waktu jam дата время 날짜 일시 일자 시간 日付 시각 日時 時刻 時間 日期 时间`,
  year: `year yr yyyy jahr ano anio annee anno jaar rok ar vuosi yil tahun год рік 년 연도 년도 年 年份 年度`,
  month: `month mon mm monat mes mois mese maand miesiac mesic manad maned kuukausi ay bulan месяц місяць 월 月 月份`,
  day: `day dd tag dia jour giorno dag dzien den gun hari день 일 日`,
  period: `period periode periodo zeitraum okres yearmonth yyyymm ym of период`,
  written: `created* updated* modified inserted added actualiz* atualiz* aktualis*`,
  otherTime: `post* publi* releas* launch* valid* expir* until end ends start starts deadline deliver*
    listed birth* availab* sold lanzamiento
    lancamento veroffentlich* erschein* gultig* dodania ilan 등록 출시 게시 発売 掲載 投稿 发布`,
  booking: `event depart* arriv* return outbound inbound checkin checkout check_in check_out travel flight
    journey trip sailing stay night pickup pick_up dropoff drop_off show showtime concert match abflug* abfahrt*
    ankunft* anreise* abreise* reise* hinflug ruckflug salida llegada entrada ida vuelta volta partida partenza
    vertrek aankomst wylot* odjazd* przyjazd* вылет* заезд* 출발 체크인 出発 宿泊 入住 出发`,
  changing: `updated* update modified changed refreshed last actualiz* atualiz* aktualis* geandert maj valid*
    expir* until ends deliver* liefer* gultig* entrega livraison`,
  review: `review* rating stars comment* author question answer rezension* bewertung* kommentar* sterne autor
    resena* comentario* opinion* avis commentaire* auteur recension* opini* отзыв* 리뷰 후기 レビュー 评论`,
  turnover: `total subtotal sum value worth cap marketcap volume revenue sales turnover income budget funding`,
  location: `city town village district suburb borough neighbo* region state province county country location
    stadt ort stadtteil bezirk ciudad barrio provincia municipio cidade bairro ville quartier commune citta comune
    stad plaats woonplaats miasto dzielnica miejscowosc mesto sehir ilce kota город район 도시 지역 市区町村 城市`,
  source: `store shop site website source retailer domain host merchant supermarket marketplace tienda loja
    sitio fuente fonte magasin negozio handler haendler quelle sklep winkel butik enseigne supermercado
    supermarkt obchod magaza toko магазин сайт 쇼핑몰명 쇼핑몰 사이트 매장명 매장 店舗名 店舗 ショップ名
    ショップ サイト名 サイト 店铺 网站`,
  otherThing: `brand seller vendor merchant store shop site author user owner agent agency company employer
    manufacturer categor* parent group currency country city region color colour size file host source marca
    marke hersteller loja tienda sklep`,
  noise: `rank* position pos index idx row page pagina seite strona *rating* review* stars star score votes
    likes views visits favorit* favourit* watchers comments sold_count sold_quantity bought terjual vendidos
    cursor popularity run job_run session request batch trace crawl* scrap* spider query keyword search*
    referer referrer sponsored badge* ago elapsed probability status_code http_status valoracion* opinion*
    resena* avaliac* estrel* posicion posicao *bewertung* sterne ocena oceny opini* pozycja avis recension*
    рейтинг отзыв* 순위 평점 리뷰 후기 별점 順位 評価 レビュー ランキング 销量 排名 评分 评论`,
} as const;
