# Model-labelled. scoring.py explains the fields.
checksum: '426c8c185dd2d9b5'
issues:
  bland or mediocre food:
    names: ['bland|tast|flavou?r|unseasoned',
      '\bfood|meal|pizza|burger|sushi|sandwich & mediocre|average|quality|\bbad|poor|terrible|horrible|awful|boring|nothing special|just ok|(n.t|not) (\w+ )?(good|great)']
    rows: [21, 67, 91, 104, 105, 111, 117, 121, 145, 227, 235, 237, 261, 304, 309, 318, 343, 353, 365, 387, 397, 446,
      466, 495, 511, 523, 536, 563, 574, 626, 641, 651, 666, 674, 697, 718, 719, 747, 757, 758, 810, 822, 823, 842, 852,
      855]
  high prices:
    names: ['pric|expensive|\bcost|not worth|value for money|poor value']
    rows: [104, 106, 154, 228, 235, 237, 252, 260, 305, 309, 375, 387, 447, 448, 499, 512, 516, 523, 529, 536, 551, 726,
      738, 747, 779, 808, 823, 852, 855]
  rude staff:
    names: ['rude|attitude|unfriendly|not friendly|disrespect|unprofessional|impolite|snob|snoot|condescend']
    rows: [32, 43, 44, 94, 111, 141, 221, 271, 305, 323, 366, 401, 419, 447, 492, 506, 512, 523, 531, 610, 612, 639,
      658, 694, 758, 836]
  badly cooked food:
    names: ['over.?cook|under.?cook|\bdry\b|greasy|oily|salty|too sweet|burnt|soggy|tough|chewy|\braw\b|(badly|poorly) (cooked|prepared)']
    rows: [29, 41, 117, 121, 154, 170, 223, 309, 311, 314, 341, 353, 397, 474, 476, 495, 496, 499, 530, 554, 603, 615,
      626, 747, 749, 808]
  slow service:
    names: ['slow|\bwait(s|ed|ing)?\b(?! ?staff)|forever|too long|long (time|lines?|queues?)|\bminutes|delay']
    rows: [44, 94, 100, 106, 182, 201, 221, 242, 276, 378, 474, 489, 496, 499, 516, 523, 666, 679, 694, 753]
  inattentive staff:
    names: ['inattentive|(n.t|not) attentive|ignor|neglect|refill|acknowledg|greet|(never|n.t|not) (came|come|check)|(no one|nobody) (came|help|check)|flag down']
    rows: [84, 117, 142, 237, 276, 309, 323, 419, 440, 489, 496, 506, 511, 512, 523, 637, 666, 694, 753]
  cold or stale food:
    names: ['\bcold\b|stale|lukewarm|(n.t|not) (\w+ )?(fresh|hot)|freshness|reheat|wilted']
    rows: [44, 58, 91, 117, 121, 235, 305, 343, 474, 529, 530, 615, 641, 666, 699, 855]
  surprise charges and coupons:
    names: ['charg|\bbill(s|ed|ing)?\b|\bfees?\b|coupon|groupon|voucher|gratuity']
    rows: [32, 44, 121, 141, 221, 252, 304, 440, 511, 658, 758, 779, 799, 823]
  small portions:
    names: ['portion|serving size|(small|tiny) serving|skimp|stingy']
    rows: [104, 154, 235, 305, 309, 447, 448, 512, 516, 563, 666, 679]
  wrong or incomplete orders:
    names: ['order|item|dish & wrong|incorrect|mess(ed|es|ing)? up|mistake|accura|mix(ed)?.?up|missing|forg[eo]t']
    rows: [44, 87, 100, 314, 419, 440, 492, 495, 529, 530, 603]
  complaints are not put right:
    names: ['manager|management|apolog|warranty|refund|complaints? (\w+ )?(ignored|unresolved|handl)|unresolved']
    rows: [128, 141, 142, 221, 263, 337, 459, 474, 489, 504, 658]
  dirty premises:
    names: ['dirty|filth|unclean|not clean|cleanliness|hygien|unsanitary|sticky (table|floor)']
    rows: [41, 106, 128, 141, 182, 341, 700, 778, 824, 835]
  little choice, or sold out:
    names: ['out of stock|ran out|sold out|unavailable|not available|selection|variety|(limited|small|few) (menu|choice|option)']
    rows: [58, 106, 366, 447, 529, 531, 679, 762, 835, 852]
  noise:
    names: ['nois[ey]|\bloud|thin walls']
    rows: [84, 100, 141, 459, 499, 512, 536, 718]
  a botched job:
    names: ['botch|sloppy|workmanship|manicure|pedicure|haircut|\brepair|(bad|poor|horrible|terrible) (job|work)\b|damaged']
    rows: [23, 146, 263, 271, 504, 610, 831, 836]
  run-down decor:
    names: ['decor|run.?down|dated\b|shabby|dingy|ambi[ae]nce|atmosphere|interior']
    rows: [91, 94, 106, 141, 719, 824, 855]
  hairs, insects and illness:
    names: ['poison|\bsick\b|\bill(ness)?\b|foreign object|(hair|bug|insect|fly|roach)s? in\b|found an? (hair|bug)']
    rows: [41, 142, 323, 337]
  closed in opening hours:
    names: ['\bclosed\b|clos(es|ing) early|(opening|business|store|posted) hours|not open']
    rows: [41, 759, 827]
