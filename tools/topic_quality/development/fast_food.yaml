# Model-labelled. scoring.py explains the fields.
checksum: '02f51256d9c290d3'
issues:
  rude staff:
    names: ['rude|attitude|unfriendly|not friendly|disrespect|unprofessional|impolite|discourteous|manners']
    rows: [9, 12, 22, 33, 34, 39, 43, 68, 77, 103, 107, 111, 119, 125, 127, 133, 145, 154, 162, 163, 167, 176, 179, 187,
      197, 203, 204, 221, 228, 230, 231, 243, 255, 258, 277, 282, 286, 291, 304, 311, 346]
  slow service:
    names: ['slow|\bwait|forever|too long|long (time|lines?|queues?)|\bminutes|\bmins?\b|delay']
    rows: [10, 22, 41, 53, 71, 97, 111, 152, 165, 168, 174, 180, 184, 193, 218, 224, 235, 241, 244, 248, 251, 259, 277,
      290, 294, 299, 304, 310, 313, 319, 349]
  wrong orders:
    names: ['order|item|food|drink & wrong|incorrect|mess(ed|es|ing)? up|mistake|accura|mix(ed)?.?up|screw|\bright\b|\bcorrect']
    rows: [3, 29, 30, 50, 56, 67, 71, 76, 97, 126, 151, 167, 168, 169, 170, 197, 219, 233, 244, 247, 248, 251, 256, 270,
      286, 308, 312, 324, 326, 332]
  a dirty restaurant:
    names: ['dirty|filth|unclean|not clean|cleanliness|hygien|unsanitary|roach|\bflies|\bpests?\b|messy']
    rows: [9, 33, 72, 83, 89, 145, 183, 192, 195, 197, 219, 255, 264, 286, 294, 299, 307, 318]
  items are missing:
    names: ['missing|forg[eo]t|left out|incomplete|\bno (sauce|ketchup|condiment|straw|napkin)|^(sauces?|condiments?)$']
    rows: [24, 43, 54, 76, 165, 176, 193, 197, 243, 259, 324, 326]
  cold or stale food:
    names: ['\bcold|stale|soggy|not (fresh|hot)|lukewarm|freshness|\bold (food|fries|burger)|(food|fries) (was|were|is) old']
    rows: [67, 103, 111, 147, 165, 188, 229, 240, 243, 310, 335]
  badly cooked food:
    names: ['under.?cook|over.?cook|\braw\b|burnt|tast|salty|bland|(badly|poorly) (cooked|prepared)',
      '\bfood & quality|\b(bad|poor|horrible|terrible|awful|disgusting|nasty) food|food (is|was) (bad|horrible|terrible|awful|nasty)']
    rows: [50, 62, 76, 87, 98, 174, 229, 274, 319]
  items or machines are out:
    names: ['out of (stock|\w+$)|ran out|sold out|unavailable|not available|machine|dispenser|limited menu|\bno ice']
    rows: [7, 23, 127, 189, 241, 258, 263, 270, 298]
  it feels unsafe:
    names: ['homeless|unsafe|not safe|safety|sketchy|\bdrug|loiter|\bbums|beggar|panhandl|security']
    rows: [147, 185, 192, 195, 235, 315]
  wrong charges, change or refunds:
    names: ['refund|overcharg|charged|(wrong|short|incorrect).?(change|charge|amount)|billing']
    rows: [3, 34, 127, 183, 224, 270]
  the toilets:
    names: ['bathroom|restroom|toilet']
    rows: [17, 218, 227, 242, 264]
  closed in opening hours:
    names: ['\bclos(ed|es|ing)\b|24.?(h|7)|(opening|business|store|posted) hours|not open']
    rows: [32, 276, 301, 321, 339]
  high prices:
    names: ['pric|expensive|\bcost']
    rows: [62, 83, 117, 258]
  the kiosks:
    names: ['kiosk|self.?(order|serv)|touch.?screen']
    rows: [10, 72, 270, 298]
  a language barrier:
    names: ['english|language|spanish']
    rows: [151, 204, 233]
  short portions:
    names: ['portion|half.?(full|empty|filled)|under.?fill']
    rows: [67, 117, 119]
  nobody answers the phone:
    names: ['\bphone|h[au]ng(s|ing)? up|\bcalls\b']
    rows: [197, 219, 332]
