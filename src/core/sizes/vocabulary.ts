/**
 * The words of pack sizes in English, Spanish, Portuguese, French, Italian, German, Dutch and Polish. Case and accents
 * do not matter, a term has one word or two, and a word may be in several lists. Measures are in `units.ts`.
 */

/** Words whose place beside a number gives it a meaning. */
export const ROLES = {
  /** Counts things of any kind. */
  piece: `piece, pieces, pc, pcs, pce, pces, ct, cnt, count, unit, units, ea, each, unidad, unidades, unidade, u, ud, uds,
    udes, un, und, unds, unid, unids, uni, pieza, piezas, pza, pzas, pz, pzs, peças, unité, unités, pezzo, pezzi, stück,
    stueck, stk, stck, st, stuk, stuks, szt, sztuk, sztuka, sztuki, шт`,
  /** Counts things of which one or all may be weighed. */
  portion: `sachets, sobres, saquetas, bustine, buste, beutel, zakjes, saszetek, saszetki, bars, barritas, barres,
    barrette, riegel, repen`,
  /** Counts things that are weighed together, so a weight beside it is the total. */
  content: `tea bags, teabags, bolsitas, filtros, filtri, filtres, filters, teebeutel, theezakjes, torebek, torebki,
    saquinhos, pirámides, capsules, capsule, cápsulas, cápsula, caps, cap, kapseln, kapsułek, kapsułki, pods, pads,
    dosettes, cialde, k cups, tablets, tabs, caplets, softgels, gummies, lozenges, pastillas, pastilhas, pastilles,
    pastiglie, comprimidos, comprimés, compresse, tabletas, tablettes, tabletten, tabletek, tabletki, grageas, perlas,
    gélules, slices, rashers, lonchas, rebanadas, fatias, tranches, fette, scheiben, plakken, porciones, portions, cubes,
    sticks, fingers, rolls, roll, rollos, rollo, rolos, rouleaux, rotoli, rollen, rolek, rolki, eggs, huevos, ovos,
    oeufs, œufs, uova, eier, eieren, jaj, wipes, toallitas, lingettes, salviette, tücher, doekjes, nappies, diapers,
    pants, pañales, fraldas, couches, pannolini, windeln, luiers, refills, recambios, recharges, ricariche, cartridges,
    bags, bolsas, sacos, sacs, sacchi, sacchetti, zakken, liners, sacks, tampons, tampones, compresas, tissues, pañuelos,
    napkins, serviettes, servilletas, servietten, tovaglioli, batteries, pilas, piles, pilhas, batterien, candles,
    velas, plasters, razors, sausages, burgers, buns, muffins, bagels, wraps, crumpets, pancakes, fillets`,
  /** A count may stand a few words before these: "6 Free Range Eggs". */
  distant: `eggs, oeufs, œufs, rolls, buns, sausages, burgers, muffins, bagels, wraps, crumpets, pancakes, fillets,
    tea bags, teabags, bags, liners, sacks, wipes, nappies`,
  /** Counts things that are each labelled, so a measure beside it is of one. */
  container: `cans, tins, bottles, btls, cartons, jars, pots, tubs, pouches, latas, botellas, botellines, briks, bricks,
    botes, tarros, tarritos, tarrinas, ampollas, garrafas, canettes, bouteilles, briques, gourdes, boîtes, lattine, bottiglie,
    vasetti, dosen, flaschen, blikjes, blikken, flessen, flesjes, puszek, puszki, butelek, butelki,
    packs, packets, paquetes, pacotes, paquets`,
  /** One container, as in "330ml can x 6". */
  oneContainer: 'can, tin, bottle, carton, jar, pot, tub, pouch, bag, lata, botella, nrb, pet',
  /** A count only if nothing else is, and not a razor's few. */
  sheet: 'sheets, hojas, folhas, feuilles, fogli, blatt, vellen',
  /** Means one piece at the end of a name. */
  one: 'each, ea, piece, unit, ud, unidad, unidade, un, und, stück, stk, stuk, szt, sztuka, pezzo',
  dozen: 'dozen, doz, docena, docenas, dúzia, dúzias, douzaine, dutzend',
  /** Has its count before or after it: "6 pack", "pack 6". */
  pack: 'pack, pk, pck, pak, pkt, multipack, multi pack, pack indivisible, pack ahorro',
  /** Has its count after it. */
  packBefore: 'lot, lote, leve',
  /** May have its number after it at the end of a name, as in Italy: "gr 500". */
  leading: 'g, gr, kg, ml, cl, lt, pz',
  /** Has its count after "of". */
  box: `box, case, set, tray, bag, packet, carton, caja, paquete, estuche, caixa, pacote, embalagem, boîte, paquet, sachet,
    confezione, conf, doos`,
  of: 'of, de, da, di, van, à, po, zu, je',
  each: 'each, ea, cada, c u, chacun, chacune, ciascuno, ciascuna',
  per: 'per, p, por, pro, par, le, al, el, au, je, za, na',
  times: 'x, ×, *',
  plus: '+, más, mais',
  free: 'free, gratis, gratuit, gratuits, offert, offerts, offertes, regalo, omaggio, extra',
  to: '-, –, /, to, a, bis, tot, do',
  /** What follows is a limit, a yield or an offer's terms. */
  limit: `<, >, ≤, ≥, up to, makes, for, hasta, para, rinde, rende, até, pague, pour, für, ergibt, voor, fino a`,
  /** What follows is a grade or a model. */
  label: `size, sz, stage, step, age, no, nr, nº, n°, #, number, spf, fps, fp, lsf, factor, omega, talla, t, etapa, tamanho,
    tam, taille, taglia, größe, grösse, maat, rozmiar, calibre, type, tipo, serves, pague`,
  in: 'in, en, em, w',
  /** What precedes is not a count of the goods. */
  feature: `ply, layer, blade, day, days, hour, hours, hr, minute, min, week, month, months, year, years, star, seed, grain,
    cheese, spice, wash, washes, cup, v, w, in, cereales, céréales, percent, concentrated, concentrate,
    concentrado, action, more, longer, stronger, faster, power`,
  nutrient: `protein, proteins, proteína, proteínas, protéines, proteine, eiweiß, eiweiss, eiwit, białka, fibre, fiber, fibra,
    fat, sugar, sugars, carbs, net carbs, azúcar, azúcares`,
  drained: `drained, ne, escurrido, escorrido, drenado, égoutté, sgocciolato, abtropfgewicht, atg, uitlekgewicht`,
  currency: '€, £, $, r, zł, eur, euro, euros, chf',
} as const;

/** Words that say what kind of thing is sold, wherever they stand. */
export const TOPICS = {
  /** Its litres are what it can hold. */
  vessel: `bin, bins, refuse, trash, garbage, rubbish, kitchen bags, freezer bags, food bags, sandwich bags, storage, kettle,
    fryer, airfryer, cooker, fridge, refrigerator, oven, blender, bucket, saucepan, casserole dish, backpack, daypack, rucksack, microwave, watt, watts, urn, geyser, jug, stockpot, cooking pot, bowl, basin, planter,
    watering can, lunch box, lunchbox, suitcase, aquarium, humidifier, dehumidifier, vacuum, hot water, container, containers, cooler box, basura, vasos,
    copas, tazas, congelación, zipper, hermético, herméticos,
    recipiente, recipientes, fiambrera, biberón, olla, cazuela, cacerola, cazo, freidora, hervidor, cubo fregona, barreño,
    termo, mochila, lixo, copos descartáveis, panela, geladeira, poubelle, poubelles, sacs congélation, gobelets,
    bouilloire, friteuse, spazzatura, rifiuti, pattumiera, bicchieri, müllbeutel, müllsäcke, abfallsäcke, gefrierbeutel,
    wasserkocher, eimer, vuilniszakken, afvalzakken, pedaalemmerzakken, diepvrieszakken, waterkoker, śmieci, czajnik`,
  /** Its litres and its ounces are what it can hold. */
  cup: 'mug, mugs, tumbler, tumblers, glasses, paper cups, plastic cups, party cups, foam cups, flask',
  /** Its litres are what each can hold, though its ounces may be its contents. */
  bags: 'bags, sacks, liners, bolsas, sacos, sacs, sacchi, sacchetti, zakken, worki, woreczki',
  /** Its litres are its own, whatever vessel it names: "Oven Cleaner 500ml". */
  liquid: `cleaner, descaler, spray, liquid, gel, freshener, deodoriser, disinfectant, oil, wine, shiraz, cabernet, chardonnay,
    merlot, beer, lager, cola, cans, juice, yoghurt, yogurt, milk, soup, ice cream, paint, limpiador, aceite, vino, botella, brik,
    nettoyant, reiniger`,
  /** Its kilograms are those of the wearer or the load. */
  load: `nappy, nappies, diaper, diapers, pants, pampers, huggies, dodot, pañal, pañales, bañador, bañadores, braguita,
    braguitas, fralda, fraldas, couches, culottes, pannolini, windeln, luiers, luierbroekjes, pieluchy, pieluszki,
    pieluchomajtki, washing machine, washer, front loader, top loader, twin tub, dryer, scale, scales, báscula, balança, lave linge, waschmaschine,
    wasmachine, pralka, car seat, pipetas, spot on`,
  /** Its "5G", "4K", "6s" and "18ct" are not sizes. */
  device: `gb, tb, mah, ghz, hz, ram, lte, wifi, wi fi, sim, smartphone, phone, iphone, ipad, macbook, galaxy, redmi, xiaomi, motorola,
    celular, móvil, router, tv, uhd, hdr, hdmi, monitor, camera, laptop, earrings, necklace, bracelet, pendant`,
  /** Its pieces make one thing. */
  puzzle: 'puzzle, jigsaw, lego, rompecabezas',
  /** Sold by length. */
  roll: `foil, film, wrap, clingfilm, clingwrap, paper, parchment, tape, floss, cable, cord, rope, string, twine, ribbon, hose,
    wire, aluminio, papel, cinta, hilo, seda, cuerda, esparadrapo, venda, manguera, filme, película, fita, fio, cabo,
    aluminium, papier, ruban, fil, alluminio, pellicola, carta, nastro, filo, alufolie, folie, frischhaltefolie,
    aluminiumfolie, backpapier, klebeband, zahnseide, kabel, vershoudfolie, bakpapier, folia, taśma`,
  /** A pack of these states its total volume. */
  ice: `ice cream, ice creams, icecream, lolly, lollies, ice blocks, cones, magnum, cornetto, sorbet, frozen, helado, helados,
    cono, conos, polo, polos, bombón, gelado, gelados, glace, glaces, glacés, cônes, bâtonnets, gelato, gelati, eis, ijs,
    ijsjes, lody`,
  /** A pack of these states its total weight. */
  weighedTogether: `eggs, huevos, ovos, oeufs, œufs, uova, eier, sausages, chipolatas, bangers, viennas, crisps, chips, burgers, pounders, patties, franks, rolls, buns, muffins,
    bagels, wraps, tortillas, crumpets, pancakes, waffles, croissants, scones, cakes, pies, donuts, doughnuts, pitta,
    biscuits, cookies, bars, slices, fillets, fingers, tablets, salchichas, hamburguesas, saucisses, tranches,
    helado, helados`,
  /** A pack of these states its total weight, however small. */
  brewed:
    'tea, té, infusión, manzanilla, thé, tee, kräutertee, früchtetee, schwarztee, pfefferminztee, kamillentee, thee, herbata, teabags, tea bags, capsules, pods, k cups, cápsulas, bolsitas, dosettes, kapseln, teebeutel',
  /** A small weight beside a count of these is likely that of one. */
  weighedApart: `yogurt, yogurts, yoghurt, yoghurts, yogur, yogures, iogurte, yaourt, yaourts, joghurt, jogurt, tuna, atún,
    atum, thon, tonno, soap, jabón, sabonete, savon, cat, gato, gatos, chat, katze, noodles, baking soda`,
  /** A pint of these is the British one. */
  pint: 'milk, beer, ale, lager, cider, stout, skimmed',
  /** Its ounces are fluid ones, whether or not it says so. */
  drink:
    'beer, lager, ale, ipa, cola, soda, seltzer, energy drink, sports drink, soft drink, spring water, sparkling water',
  /** Its "L" is a grade or a clothing size. */
  graded: `eggs, huevos, ovos, oeufs, œufs, uova, eier, eieren, jaja, jajka, jeans, trousers, shirt, shorts, dress, jacket,
    gloves, camiseta, pantalón, guantes`,
  /** Sold by the milligram. */
  saffron: 'saffron, azafrán, açafrão, safran, zafferano, saffraan, szafran',
} as const;

/** Read as numbers only beside "pack". */
export const NUMBER_WORDS = {
  2: 'two, twin, duo, dos, deux',
  3: 'three, triple, tres, trois',
  4: 'four, cuatro, quatre',
  6: 'six, seis',
  8: 'eight, ocho',
  12: 'twelve, doce',
};

export const HALF = 'half, medio, media, meio, meia, demi, mezzo, halbes';

/** What one can or bottle holds, in litres. Any other volume beside a pack's count may be the total. */
export const CONTAINER_VOLUMES = `0.15 0.187 0.2 0.22 0.25 0.275 0.3 0.33 0.34 0.35 0.355 0.375 0.44 0.473 0.5 0.568 0.7
  0.75 1 1.25 1.5 1.75 2 2.25`;
