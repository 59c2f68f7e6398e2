# Model-labelled. scoring.py explains the fields.
checksum: '43e299439e66d869'
issues:
  hard to use or set up:
    names: ['hard|difficult|awkward|tricky|confusing|complicated|struggl|pain to|trouble|problem|issue & \buse\b|install|assembl|set.?up|put (on|together)|open|clos(e|ing)|attach|operat|adjust',
      'cumbersome|inconvenien|fiddly|usability|(unclear|poor|bad|confusing|wrong) (instruction|direction)']
    rows: [9, 25, 29, 35, 38, 66, 76, 79, 87, 92, 105, 118, 128, 139, 146, 167, 170, 172, 209, 210, 223, 251, 255, 261,
      278, 286, 291]
  uncomfortable or hurts:
    names: ['uncomfort|discomfort|(n.t|not|never|no) (\w+ )?(comfort|soft)|hurt|painful|\bpain\b(?! to)|pinch|scratch|\bsharp|\brough|stiff|\brubs?\b|\bdigs?\b|irritat|too (hard|firm)$']
    rows: [1, 20, 41, 53, 57, 67, 118, 120, 139, 151, 164, 170, 187, 189, 205, 220, 230, 235, 257, 261, 264, 280, 283,
      285, 293]
  does not stay in place:
    names: ['(n.t|not|never|no) (\w+ )?(stay|stick)|(fall|fell|com|came|pull|pop|peel|slip|slid)\w* (\w+ )?(off|out|loose)|\bslip|\bslid(e|es|ing)\b|adhesi|(weak|poor|no) (grip|hold)',
      'suction cups? & weak|fail|poor|loose']
    rows: [13, 68, 73, 79, 86, 96, 104, 118, 120, 121, 128, 145, 146, 165, 195, 206, 210, 228, 252, 281, 288, 299]
  cheap or flimsy:
    names: ['cheap(?!er)|flims|\bthin\b|(poorly|badly) (made|built)|(poor|low|bad)\W(\w+ )?(quality|material|construction|build)|(build|material) quality|(n.t|not) sturdy|shoddy']
    rows: [5, 9, 23, 70, 82, 87, 97, 124, 130, 139, 179, 204, 209, 220, 223, 226, 260, 263, 268, 291]
  unsafe:
    names: ['unsafe|safety(?! (1st|first|gate))|(n.t|not|never|no) (\w+ )?(safe|child.?proof)|danger|hazard|\brisk|injur|strangl|suffocat|toxic|chemicals']
    rows: [1, 20, 55, 57, 70, 82, 125, 126, 150, 171, 190, 193, 210, 275, 278, 285]
  does not fit what it is for:
    names: ['(n.t|not|never|no) (\w+ )?fit|(poor|bad|wrong|ill|loose|tight)\w*.fit|fitment|\bfit (issue|problem)|^fit$|compatib|wrong (size|part|model)',
      '\bgaps?\b']
    rows: [55, 82, 106, 120, 138, 150, 165, 174, 208, 223, 226, 241, 246, 261, 263, 301]
  breaks or falls apart:
    names: ['\bbr(eak|oke)|apart|\bcrack|\bsnap(ped|s off)|\brip(s|ped)?\b|\btor(e|n)\b|\btears?\b|\bsplit|fragile|durab']
    rows: [5, 23, 36, 38, 89, 121, 153, 165, 174, 260, 263, 291, 293]
  too small or short:
    names: ['(too|runs?|very|so) (small|short|narrow|tight)|^small$|undersize|\btiny|outgr[eo]w|not (big|long) enough']
    rows: [41, 128, 151, 174, 187, 195, 205, 223, 241, 244, 291]
  too bulky or heavy:
    names: ['bulky|heavy|(too|runs?|very|so) (big|large)|\bhuge|oversize|takes? up|much (space|room)']
    rows: [66, 95, 100, 118, 133, 151, 167, 196, 202, 255, 257]
  stops working:
    names: ['(stop|quit)\w* work|no longer work|\bdie[sd]\b|\bfail(s|ed|ures?)?\b(?! to)|(n.t|not|never|no) (\w+ )?last|short.?li(fe|ved)|lifespan|unreliab|reliability|malfunction|durab|defect|faulty']
    rows: [28, 49, 66, 122, 137, 167, 207, 241, 264, 271]
  leaks:
    names: ['leak|spill|\bdrip|(n.t|not|never|no) (\w+ )?absorb|poor absor|soaks? through']
    rows: [7, 56, 64, 106, 201, 244, 261, 273, 299]
  smells:
    names: ['smell|odou?r|stink|stench|scent|fumes']
    rows: [6, 9, 25, 34, 99, 185, 260, 275]
  overpriced:
    names: ['pric|expensive|costly|not worth|(poor|bad|low) value|value for money|costs? too']
    rows: [26, 66, 87, 91, 95, 99, 202, 204]
  a pump's weak suction:
    names: ['suction(?! cup)',
      'pump & weak|ineffective|little milk|no milk|output|vacuum']
    rows: [49, 76, 77, 96, 201, 207, 264, 283]
  the child rejects it:
    names: ['refus|reject|\bbor(ed|ing)|(no|los\w+) interest',
      'baby|babies|child|kid|toddler|\bson\b|daughter & hate|dislike|(n.t|not|never|no) (\w+ )?(like|take|interest)']
    rows: [3, 57, 163, 173, 176, 202, 219, 231]
  flows too fast or too slowly:
    names: ['\bflow|(hard|difficult) to (suck|drink|sip)|nothing comes out',
      'milk|nipple|liquid|spout|valve & fast|slow|block|clog']
    rows: [3, 7, 112, 128, 173, 197, 236]
  hard to clean:
    names: ['hard|difficult|impossible|pain|n.t|not & clean|wash',
      '^cleaning$|\bmou?ld|unsanitary|\bstain(s|ed|ing)?\b']
    rows: [20, 38, 106, 121, 152, 160, 261]
  not as described:
    names: ['mislead|as (described|advertised|pictured|shown)|descri|advertis|listing|false claim|(wrong|different) (item|product|colou?r|design|pattern|version)|picture']
    rows: [33, 79, 151, 181, 185, 242]
