# Model-labelled. scoring.py explains the fields.
checksum: '647011068aea4ef0'
issues:
  it makes no difference:
    names: ['(\bno|not|n.?t|any|zero|little) (\w+ )?(differen|result|effect|improv|change)|ineffective|(n.?t|not) work|(did|does|do) (\w+ )?nothing|(n.?t|not) do (anything|much)|^results?$']
    rows: [15, 23, 25, 34, 39, 43, 45, 46, 55, 59, 62, 70, 84, 85, 96, 97, 101, 113, 116, 132, 133, 145, 149, 162, 165,
      176, 200, 219, 231, 241, 247, 256, 259, 261, 263, 266, 267, 270, 271, 278, 279, 291, 294, 296, 304, 305, 316]
  the smell:
    names: ['smell|scent|odou?r|fragrance|stink']
    rows: [6, 22, 47, 66, 74, 100, 101, 133, 143, 158, 164, 188, 199, 213, 227, 236, 266, 278, 283, 290, 302, 303, 305]
  irritation and breakouts:
    names: ['irritat|\bburn|\bsting|\bitch|\brash|allerg|reaction|br(eak|oke)\w* ?(me |my \w+ )?out|pimple|redness|sensitive|caus\w+ acne']
    rows: [21, 23, 70, 81, 82, 130, 134, 143, 155, 160, 178, 187, 199, 213, 247, 259, 276, 298]
  greasy or sticky:
    names: ['greas|oily|sticky|tacky|residue|\bfilm\b|waxy|build.?up|weigh\w* (\w+ )*down|too heavy']
    rows: [22, 32, 34, 59, 68, 133, 164, 166, 169, 199, 207, 252, 257, 304, 307]
  it tangles or damages hair:
    names: ['tangl|frizz|breakage|\bsnag',
      'hair & pull|damag|ruin|fall\w* out|loss']
    rows: [2, 48, 61, 78, 154, 171, 177, 228, 236, 289, 300, 301, 308, 316]
  hard to use or apply:
    names: ['hard|difficult|awkward|tricky|n.?t|not easy & \buse\b|appl(y|ic)|blend|spread|handle',
      'messy|cumbersome|clumsy|^application$']
    rows: [30, 33, 58, 100, 107, 121, 131, 168, 222, 240, 246, 250, 266]
  it does not last:
    names: ['(n.?t|not) (\w+ )?(last|stay|hold|stick)|wears? off|\bfad(e|ing)|\bchip|smudg|smear|flak|peel(s|ed)? off|staying power|longevity|short.lived']
    rows: [10, 19, 25, 75, 85, 95, 113, 118, 141, 162, 212, 312]
  it dries skin or hair:
    names: ['\bdr(y|ies|ied|ying|yness)\b(?<!to dry)(?<!blow dry)|brittle|\bstraw|(n.?t|not) moisturi|crunchy']
    rows: [47, 60, 86, 130, 149, 154, 227, 236, 245, 301, 307]
  overpriced:
    names: ['pric|expensive|not worth|value for money']
    rows: [25, 39, 46, 62, 66, 237, 291, 296, 304]
  the texture:
    names: ['texture|consistency|watery|runny|watered|gritty|grainy|too (thick|thin)|clump|goop']
    rows: [26, 65, 92, 96, 101, 219, 272, 278]
  unwanted ingredients:
    names: ['ingredient|chemicals|paraben|sulfate|toxic']
    rows: [17, 112, 139, 169, 178, 207, 299, 301]
  the wrong colour:
    names: ['colou?r|shade|orange']
    rows: [10, 26, 213, 216, 240, 274, 293]
  it breaks or is flimsy:
    names: ['\bbr(eak|oke)(s|n)?\b(?! ?(me |my \w+ )?out)|flimsy|apart|durab|cheap(ly)? (made|plastic|material|quality)|poorly made|stop\w* working|^cheap$']
    rows: [2, 48, 61, 67, 136, 168, 232]
  it does not get hot:
    names: ['\bheat|\bhot\b|temperature']
    rows: [12, 49, 78, 228, 289]
  fake or old stock:
    names: ['\bfake|counterfeit|knock.?off|authentic|genuine|imitation|expired|old (stock|product)']
    rows: [36, 52, 143, 154, 232]
  weak coverage or pigment:
    names: ['coverage|pigment|sheer|(n.?t|not) cover']
    rows: [10, 92, 111, 141, 225]
  the wrong item came:
    names: ['wrong (item|product|order)|(n.?t|not) what i ordered|different (item|product)']
    rows: [182, 192]
