# Model-labelled, by a reader that saw only the numbered clauses. reader.py explains the fields.
Attack spamming wins:
  words: [spam, spammers, spamming, sig, sigs, signature, spammer, spammed]
  clauses: [38,66,104,109,129,140,148,164,178,200,237,238,328,335,383,391,393,400,409,411,454,521,538,540,542,622,625]
Unbalanced characters and weapons:
  words: [nerf, unbalanced, balancing, overpowered, broken character, worst balanced, imugi, lance]
  clauses: [50,89,94,95,109,140,174,197,222,298,307,349,367,374,385,411,431,482,517,524,540,556,567,666,696]
Lag and server problems:
  words: [lag, laggy, lags, ping, netcode, disconnected, connection, server issues]
  clauses: [9,53,58,170,183,191,270,336,355,359,421,422,427,434,443,499,533,547,561,569,634,639,660,686]
Lost saves and progress:
  words: [progress, wipe, everything was gone, lost my, corrupted, deletes characters, game data, saves]
  clauses: [44,56,138,150,182,206,242,246,300,321,408,444,577,631,642,645,648,688]
Gameplay bugs:
  words: [bugs, bug, bugged, buggy, under the map]
  clauses: [59,206,299,375,376,381,388,399,412,427,478,522,533,697,700]
Boring, shallow, repetitive:
  words: [boring, repetitive, shallow, hollow, no real goal, empty, novelty wears off, no purpose]
  clauses: [13,55,111,159,166,168,180,198,317,362,378,380,435,451,456,483,484,520,593,613,627,630,665,689]
Hackers and cheaters:
  words: [hackers, cheaters, cheater, cheat mods, cheating, macros, exploits]
  clauses: [4,19,91,100,120,164,183,313,372,387,401,444,566,577,579,660]
Unfinished early access:
  words: [early access, finish, finishing, finished, half done, fully released, early state]
  clauses: [43,113,116,151,228,363,364,392,395,399,415,438,439,459,461,511,674]
Unfair matchmaking and smurfs:
  words: [matchmaking, smurfs, smurfing, ranking system, skill difference, paired against]
  clauses: [60,86,122,196,219,340,373,469,486,542,622,641,661]
Greedy monetisation:
  words: [battle pass, paywalls, money grab, have to pay, skins, battlepass, not free]
  clauses: [57,118,146,171,248,269,293,457,539,551,573,591,602]
Toxic community:
  words: [toxic, toxicity, community, toxic player]
  clauses: [37,173,189,282,377,504,530,576,626,676,695]
Poor companion AI:
  words: [ai, path finding, pathfind, get stuck, pals are stuck, pals never work]
  clauses: [41,108,135,198,204,253,322,441,447,466,477,478,529]
Clunky controls, input delay:
  words: [clunky, input delay, inputs, input, pressed the button, interaction system]
  clauses: [6,7,96,165,192,221,227,249,339,394,433,437,481,565,663]
Copies other games:
  words: [copy, copying, ripped from, nothing new, ARK mod, stole, kitbashed]
  clauses: [92,111,155,198,303,323,490,562,614,633,673]
Passive play rewarded:
  words: [passive, passively, passive gameplay, chase them]
  clauses: [49,103,172,309,500,552,608,658,682]
Too grindy:
  words: [grindy, grinding, grind, level up, to unlock]
  clauses: [48,142,229,275,283,310]
Bad base building:
  words: [base building, building, bigger base, collision boxes]
  clauses: [7,29,230,247,280,304,308,317]
Crashes and poor performance:
  words: [crash, crashing, crashes, fps, stopped responding, get into the game]
  clauses: [90,134,202,207,236,355,631,634,662,669]
Characters all play alike:
  words: [moveset, movesets, no variety, exact same, same 4 weapons]
  clauses: [27,65,154,181,201,209,302]
Broken hitboxes:
  words: [hitbox, hitboxes, hit boxes]
  clauses: [64,112,267,307,349]
