# Model-labelled, by a reader that saw only the numbered clauses. reader.py explains the fields.
Runs too large:
  words: [huge, runs big, ran large, enormous, too big, sized down, over-sized, sizes smaller]
  clauses: [23,37,53,56,72,73,81,99,108,134,175,188,235,244,260,266,282,309,316,328,340,375,428,431,443,502,510,530,635,664,667,681,686]
Unflattering on the body:
  words: [unflattering, not flattering, "isn't flattering", "wasn't flattering", look huge, flatter]
  clauses: [13,52,58,97,104,140,185,194,210,211,213,283,318,321,339,350,378,397,443,468,492,499,520,527,544,559,569,571,579,600,607,670]
Boxy, shapeless, excess fabric:
  words: [boxy, shapeless, too much fabric, too much material, maternity, sack, baggy, no shape]
  clauses: [1,5,7,10,19,33,56,73,77,80,98,106,122,135,153,165,237,241,261,267,281,282,305,312,331,332,376,382,384,416,462,490,492,499,507,561,611,620,635,664]
Runs small or tight:
  words: [runs small, ran small, too tight, too small, tight, snug, size up, very small]
  clauses: [27,31,44,46,112,124,240,256,285,289,290,297,311,330,336,363,417,433,435,437,439,542,577,582,623,674,686]
Differs from photo or description:
  words: [like the picture, nothing like, than pictured, in the photo, in real life, pinned, like on the model]
  clauses: [36,41,42,70,71,111,239,248,295,342,354,408,427,432,462,471,546,553,574,598,621,642,649,652,664,684,688]
Cheap, poor-quality material:
  words: [cheap, poor quality, quality is poor, bad material, poorly made, polyester, fake]
  clauses: [19,29,47,93,136,142,165,184,201,251,287,326,344,356,361,372,374,415,508,602,605,609,618,622,629,641,648,650,676,677,687,692]
Odd cut or drape:
  words: [cut was odd, strange, odd, oddest fitting, cut issues, terrible fit, did not lay right]
  clauses: [21,25,26,119,154,164,197,225,245,379,388,390,401,414,421,441,472,483,495,582,595,606,631,697]
Thin or see-through fabric:
  words: [see through, see-through, sheer, thin, flimsy, thinnest, no lining, unlined]
  clauses: [24,38,159,166,181,192,193,201,235,320,361,391,452,456,477,566,596,612,648,653,691]
Too short:
  words: [too short, so short, shorter, super short, extremely short, way short]
  clauses: [34,161,239,276,297,304,392,394,437,448,478,506,511,534,620,642]
Holes, snags and unravelling:
  words: [hole, holes, snags, snagged, pilling, unraveled, ripped, stitching coming out]
  clauses: [120,128,139,149,230,252,257,288,292,334,367,436,480,522,545,564,586,695]
Bad sleeves and armholes:
  words: [armholes, arm holes, sleeves, under the arms, tight in the arms, lift your arms]
  clauses: [27,31,55,80,82,101,124,297,305,306,312,365,384,411,433,492,505,550,573,581,615,634,655,667]
Colour off or unexpected:
  words: [yellow tinge, brighter than, neon, not white, cream in color, coloring, more vibrant]
  clauses: [43,89,92,94,111,126,395,406,553,563,649,652,688]
Shrinks or discolours in wash:
  words: [shrunk, after washing, first wash, washed them, splotches, bleach, washing instructions, faded]
  clauses: [14,28,32,127,138,242,313,367,457,460,526,647,696]
Itchy, stiff or sweaty fabric:
  words: [itchy, stiff, rough, rougher, unbreathable, not comfortable, sweat]
  clauses: [85,202,204,286,291,365,404,409,509,551,577,618,654]
Fussy or dated styling:
  words: [matronly, juvenile, costume, grandma, schoolmarm, poofy pockets, tassels, obnoxious]
  clauses: [6,19,51,61,96,243,264,278,351,384,387,463,497,508,537,562,572,579,677]
Not worth the price:
  words: [not worth, too pricey, for the price, price point, price was justified]
  clauses: [24,103,160,326,356,459,609,644,694]
Low-cut or gaping:
  words: [low cut, neckline, gapes, gaping, exposed, no closure, button gaps]
  clauses: [219,265,302,318,327,390,441,484,542,581,616,632,655,667]
Too long:
  words: [too long, very long, super long, really long, way to long]
  clauses: [81,82,333,423,549,573]
Sloppy construction:
  words: [crooked, warped, poorly matched, quality control, poorly made, side seams]
  clauses: [95,100,196,412,421,466,480,585,601,602]
Stretches out of shape:
  words: [stretch out, stretched out, bagged out, saggy]
  clauses: [68,315,343,457]
