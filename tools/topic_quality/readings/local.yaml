# Model-labelled, by a reader that saw only the numbered clauses. reader.py explains the fields.
Bland, flavourless food:
  words: [bland, tasteless, no flavor, flavorless, under seasoned, plain, not flavorful, no salt]
  clauses: [72,120,176,189,232,259,275,285,324,359,366,427,462,500,539,540,611,655,658,678,700]
Bad-tasting food:
  words: [disgusting, gross, tasted terrible, nasty food, not good, greasy, worst curry]
  clauses: [160,189,192,223,225,263,270,276,283,373,396,413,417,449,506,529,540,591,620]
Prices too high:
  words: [overpriced, over priced, high prices, price, prices, charged so much, markup]
  clauses: [5,13,14,37,39,49,59,95,131,205,276,313,356,378,545,628,677,681]
Slow service, long waits:
  words: [slow, waited, too long, long time, waiting forever, an hour, minutes late]
  clauses: [25,57,60,113,116,128,141,211,236,308,319,384,458,635,643,664,694]
Inattentive staff:
  words: [nonexistent, refill, refills, cell phone, cellphone, texting, "didn't listen"]
  clauses: [38,113,128,159,191,217,221,233,260,333,339,393,431,455,487,566,649,674,680]
Rude staff:
  words: [rude, attitude, disrespected, yell, belittled, discriminatory, cursing]
  clauses: [58,123,139,210,212,290,445,530,555,588,687,698]
Overcooked or undercooked food:
  words: [overcooked, over cooked, undercooked, raw, burnt, dry, tough, rubber]
  clauses: [96,136,140,176,259,284,295,317,347,359,366,389,611,640,678]
Mediocre, unremarkable food:
  words: [mediocre, nothing special, just okay, average, just OK, ordinary, no wow factor]
  clauses: [6,63,105,118,131,146,158,163,328,477,522,538,605,700]
Small portions:
  words: [portions, tiny, small, little to no meat, enough meat, thin slices]
  clauses: [49,70,98,106,114,148,287,378,395,408,476,542,628,675,681]
Dirty premises, poor hygiene:
  words: [dirty, sticky, cleaning, gross, grubbiest, restroom, cleanliness]
  clauses: [26,31,73,91,204,222,349,377,380,440,549]
Hidden or extra charges:
  words: [hidden charges, charged, charging additional, bait and switch, extra money]
  clauses: [42,64,80,108,184,228,265,279,407,517]
Stale or low-quality ingredients:
  words: [stale, frozen, canned, processed, pre-packed, wilted, quality ingredients, soggy]
  clauses: [49,74,168,335,341,351,417,421,466,570,645,661]
Shoddy workmanship:
  words: [lifting, peel off, manicure, pedicure, gel polish, sub-par, damaged]
  clauses: [55,84,97,119,121,162,165,410,414,663,688]
Complaints handled badly:
  words: [manager, management, no discount, compensation, did nothing to correct, complained]
  clauses: [33,123,138,206,303,509,571,592,676,687]
Wrong order:
  words: [screwed up, ordered it wrong, read the order, correct sauce, asked for medium]
  clauses: [20,25,112,123,152,317,435,574,640]
Noisy or uncomfortable setting:
  words: [loud, atmosphere, air conditioning, seating, overcrowded, music, tiny table]
  clauses: [18,41,46,53,133,216,276,298,325,354,391,479,484,495,527]
Items unavailable:
  words: [out of them, "wasn't available", no longer on the menu, stocked, drink choices]
  clauses: [23,132,278,327,360,616,660,670]
Foreign objects in food:
  words: [hair in, bug, cricket, cockroach, bandaid]
  clauses: [73,117,206,213,379,637]
Food served cold:
  words: [cold, warm enough, temperature, straight from the fridge]
  clauses: [62,85,291,453,516,570]
Weak or badly made drinks:
  words: [weak, alcohol, margaritas, martini, latte]
  clauses: [63,313,408,452,625]
