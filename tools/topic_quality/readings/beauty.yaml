# Model-labelled, by a reader that saw only the numbered clauses. reader.py explains the fields.
No visible results:
  words: [did nothing, does nothing, "didn't work", did not work, no difference, "didn't do anything", any difference]
  clauses: [3,25,33,46,99,102,121,144,166,209,228,245,247,256,258,313,319,332,335,355,373,376,381,394,402,480,509,514,568,572,578,593,687]
Unpleasant smell:
  words: [smell, smells, odor, stinks, pungent, smelled, scent]
  clauses: [1,41,48,72,77,106,119,125,130,161,189,198,230,245,277,284,299,312,319,338,340,389,488,503,531,539,606,613,655,680,685,689]
Irritates or burns skin:
  words: [burned, itching, irritation, rash, rashes, stinging, painful, sensitive skin]
  clauses: [4,51,86,202,368,369,422,437,459,498,513,522,539,550,563,583,627,631,669]
Wrong or disappointing colour:
  words: [color is different, what I expected, came out, shades, shimmer, too much blue, jet black]
  clauses: [5,74,109,141,218,254,257,280,289,296,309,365,564,566,568,598,637,664]
Damages or dries hair:
  words: [fried my hair, damaging, frizzier, hair breaking, strips, lost my hair, static]
  clauses: [6,11,58,64,250,270,286,294,351,363,369,400,463,497,567,633]
Greasy or sticky feel:
  words: [greasy, sticky, gummy, gums up, weighed my hair down]
  clauses: [129,171,240,245,323,328,367,382,449,481,555,558]
Unwanted ingredients:
  words: [ingredients, parabens, chemicals, alcohol, sulfates, petroleum, cancer]
  clauses: [43,84,112,151,210,258,279,310,351,364,383,425,459,505,601,618,627]
Dries out skin:
  words: [dried out, dried my face, face dry, very dry, overly dry, moisturized]
  clauses: [55,160,381,434,435,437,447,470,592,607,699]
Causes breakouts:
  words: [break out, break outs, acne, bumps, broke my face, blackheads]
  clauses: [8,341,344,370,405,455,546,604,611,632]
Prices too high:
  words: [cheaper, expensive, high prices, lower price, less costly, less money, more affordable]
  clauses: [10,50,76,150,167,184,217,235,241,379,407,535]
Device breaks or malfunctions:
  words: [broke, sparks, defective, coming apart, motor, shocking me]
  clauses: [45,89,197,417,429,485,489,540,589,679,686]
Tool awkward or poorly sized:
  words: [too large, tricky to use, pinched, slid out, will not hold, not at all convenient]
  clauses: [22,30,118,163,176,244,315,330,441,450,477,576,612,626]
Fake or changed formula:
  words: [fake, not original, altered, cheapened, the real, wrong formula]
  clauses: [106,153,170,262,319,329,352,408,453,469,649,653,665]
Smudges or wears off:
  words: [does not last, comes off, bleeds, streaked, washed off, peeling]
  clauses: [52,83,179,213,362,492,565,640]
Poor coverage or blending:
  words: [coverage, "doesn't blend", caky, blending, creases, sit on top]
  clauses: [179,232,289,385,419,512,533,630,668,699]
Faint or fading scent:
  words: [scent lasts, faint scent, "didn't smell any", no more scent, not very strong]
  clauses: [169,187,298,445,453,482,613,617,624]
Faulty packaging or dispenser:
  words: [packaging, container, cracked, spill, clogs, half full, canister]
  clauses: [128,149,194,197,283,293,548,558,561,628,651,666]
Bad consistency:
  words: [runny, watery, thick, grainy, lumpy, lather, lathers, messy]
  clauses: [116,171,294,302,527,532,562,649]
Old or expired stock:
  words: [expired, expiration, out of date, gone bad, old bottles]
  clauses: [26,36,97,116,475,490]
Hard to wash off:
  words: [wash off, wash it off, get it off, hard to wash]
  clauses: [53,240,530,674]
