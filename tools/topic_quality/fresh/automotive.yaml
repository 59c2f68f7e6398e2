# Model-labelled. scoring.py explains the fields.
checksum: '488e294c492ea832'
issues:
  does not do its job:
    names: ['(n.t|not|never|no) (\w+ )?(work|clean|remove|help|do (its|the) job)|ineffective|(no|little) (\w+ )?(effect|difference|improvement|results?)|useless|(poor|weak|mediocre) (\w+ )?(results?|performance|cleaning)|does nothing|scratches remain']
    rows: [7, 12, 43, 82, 107, 130, 137, 153, 154, 155, 184, 192, 195, 206, 208, 226, 229, 243, 274, 278, 291, 293, 358,
      402, 413, 461]
  does not fit the vehicle:
    names: ['(n.t|not|never|no) (\w+ )?fit|(poor|bad|wrong|ill|loose|tight)\w*.fit|fitment|\bfit (issue|problem)|^fit$|compatib|wrong (size|part|model)',
      'too (small|big|large)']
    rows: [10, 42, 84, 135, 143, 148, 176, 216, 232, 249, 255, 300, 311, 314, 321, 327, 328, 333, 342, 366, 371, 406,
      467]
  a misleading listing:
    names: ['mislead|as (described|advertised|pictured|shown)|descri|advertis|listing|false claim|(wrong|incorrect|inaccurate) (\w+ )?(spec|information|label)']
    rows: [10, 38, 63, 105, 135, 165, 224, 232, 255, 260, 310, 311, 314, 321, 328, 333, 358, 371, 430, 467]
  overpriced:
    names: ['pric|expensive|costly|not worth|(poor|bad|low) value|value for money|costs? too']
    rows: [3, 69, 88, 109, 129, 130, 167, 199, 221, 234, 291, 310, 315, 395, 400, 409, 424, 438, 448]
  cheap or flimsy:
    names: ['cheap(?!er)|flims|\bthin\b|(poorly|badly) (made|built)|(poor|low|bad)\W(\w+ )?(quality|material|construction|build)|(build|material) quality|(n.t|not) sturdy|shoddy']
    rows: [2, 23, 86, 93, 105, 167, 170, 208, 241, 276, 302, 303, 344, 372, 395, 409, 430, 449]
  soon stops working or wears off:
    names: ['(stop|quit)\w* work|no longer work|\bdie[sd]\b|\bfail(s|ed|ures?)?\b(?! to)|(n.t|not|never|no) (\w+ )?last|short.?li(fe|ved)|lifespan|unreliab|reliability|malfunction|durab|(burn|wear|wore|worn)\w* (out|off)']
    rows: [51, 64, 70, 99, 101, 165, 167, 174, 201, 221, 234, 332, 357, 412, 438, 459, 462]
  hard to install or use:
    names: ['hard|difficult|awkward|tricky|confusing|complicated|struggl|pain to|trouble|problem|issue & \buse\b|install|assembl|set.?up|put (on|together)|open|clos(e|ing)|attach|operat|adjust',
      'cumbersome|inconvenien|fiddly|usability|(unclear|poor|bad|confusing|wrong) (instruction|direction)']
    rows: [23, 120, 148, 216, 245, 255, 276, 313, 372, 384, 400, 419, 459, 467, 468]
  leaks:
    names: ['leak|\bdrip|(n.t|not|never|no) (\w+ )?(seal|waterproof)|(poor|bad) seal|water (gets|got) in']
    rows: [52, 102, 123, 201, 260, 297, 328, 379, 404, 430, 437, 439, 462, 468]
  breaks:
    names: ['\bbr(eak|oke)|apart|\bcrack|\bsnap(ped|s off)|\brip(s|ped)?\b|\btor(e|n)\b|\btears?\b|\bsplit|fragile|durab']
    rows: [16, 84, 115, 142, 167, 170, 201, 241, 276, 291, 297, 430]
  defective on arrival:
    names: ['defect|faulty|on arrival|\bdoa\b|(arriv|came)\w* (broken|damaged|dead)|out of the box|quality control']
    rows: [2, 142, 159, 195, 230, 266, 301, 366, 379, 409, 434, 437, 439]
  dim lights:
    names: ['\bdim|(n.t|not|never|no) (\w+ )?bright|brightness|(weak|poor|low|less) light|light output']
    rows: [2, 3, 18, 38, 63, 230, 297, 310, 433]
  unhelpful support:
    names: ['customer (service|support|care)|(poor|bad|no|unhelpful|tech\w*) (support|service)|^support$|warranty|no (response|reply|answer)|unresponsive|\brude']
    rows: [64, 104, 167, 232, 332, 371, 414, 430, 437]
  wipers streak or miss:
    names: ['streak|smear|chatter|(n.t|not|never|no) (\w+ )?wipe|poor wip',
      'wiper|blade|windshield & miss|skip|contact|conform|poor|squeak']
    rows: [185, 200, 221, 234, 350, 357, 466]
  inaccurate readings:
    names: ['accura|(wrong|false|incorrect|erratic|inconsistent|unreliable) (\w+ )?(reading|measure)|readings? (is |are )?(off|wrong)|calibrat']
    rows: [2, 104, 123, 212, 245, 412]
  does not stay in place:
    names: ['(n.t|not|never|no) (\w+ )?(stay|stick)|(fall|fell|com|came|pull|pop|peel|slip|slid)\w* (\w+ )?(off|out|loose)|\bslip|\bslid(e|es|ing)\b|adhesi|(weak|poor|no) (grip|hold)',
      'suction cups? & weak|fail|poor|loose']
    rows: [19, 34, 84, 354, 372, 400]
  damages the finish:
    names: ['scratch(?!\w* (remov|remain))|abrasive|swirl|blotch|discolo|\bstain(s|ed|ing)?\b',
      'damag|ruin & paint|finish|surface|coat']
    rows: [81, 157, 206, 226, 336]
  leaves a residue:
    names: ['residue|greas[ye]|oily|sticky|tacky|\blint|\bshed|messy']
    rows: [71, 294, 442]
  rusts:
    names: ['\brust|corro']
    rows: [224, 237, 468]
