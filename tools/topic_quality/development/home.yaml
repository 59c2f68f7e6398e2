# Model-labelled. scoring.py explains the fields.
checksum: '9827a0547bf80221'
issues:
  it does its job badly:
    names: ['(n.t|not|never) (work|chop|cut|blend|slice|cook|dry|do\b)|ineffective|no effect|(poor|bad)\w* (perform|result|job)|works (poorly|badly)|uneven|unblended|\bdull']
    rows: [3, 5, 7, 13, 29, 31, 33, 67, 72, 77, 79, 87, 91, 106, 118, 125, 146, 164, 173, 174, 181, 193, 205, 209, 219,
      225, 230, 236, 255, 263, 264, 275, 278, 280, 288]
  it is hard to use:
    names: ['(hard|difficult|not easy) to (use|open|fill|hold|push|handle|attach)|awkward|cumbersome|confusing control|uncomfortable']
    rows: [1, 9, 13, 55, 80, 86, 91, 118, 126, 128, 165, 170, 187, 206, 208, 210, 219, 220, 236, 263, 266, 273]
  cheaply made:
    names: ['cheap|flimsy|poorly (made|built)|(poor|low|bad)\W(\w+ )?(quality|materials?|construction|build)$|build quality|too thin|shoddy']
    rows: [6, 9, 36, 38, 41, 52, 56, 57, 86, 96, 99, 105, 121, 126, 130, 131, 219, 235, 243, 279, 299, 301]
  parts break:
    names: ['\bbr(eak|oke)|crack|snap(s|ped)|shatter|(fall\w*|fell|comes?|came) apart|\bbent\b|\bbends|fragile|durab|\brip(s|ped)\b|\btears?\b']
    rows: [34, 41, 49, 55, 56, 57, 66, 77, 95, 100, 104, 126, 133, 151, 185, 223, 231, 273, 279, 299]
  it stops working:
    names: ['(stop\w*|quit\w*) (working|after)|\bdie[ds]\b|(n.t|not) last|lasted|short.?li|durab|(fail\w*|br(eak|oke)\w*|wears? out) (\w+ )?(quickly|after|soon|fast|early)|burn\w* out|unreliable']
    rows: [25, 26, 28, 36, 97, 122, 124, 152, 160, 190, 202, 206, 208, 246, 251, 252, 268, 286, 301]
  it is dangerous:
    names: ['danger|unsafe|hazard|\bfire|burning|safety|sharp edge']
    rows: [38, 45, 49, 66, 70, 95, 105, 122, 145, 167, 209, 211, 251, 252, 299]
  hard to clean:
    names: ['(hard|difficult|pain|impossible|not easy) to (clean|wash)|^cleaning$']
    rows: [7, 20, 25, 34, 36, 79, 112, 118, 167, 169, 173, 179, 204, 225]
  the wrong size:
    names: ['too (small|big|large|short|long)|(smaller|larger|bigger) than|(n.t|not) fit|\bsize|holds too little']
    rows: [7, 33, 73, 96, 112, 120, 137, 165, 166, 171, 196, 291]
  overpriced:
    names: ['pric|expensive|not worth|costs? too']
    rows: [5, 7, 64, 86, 87, 181, 195, 204, 207, 226, 301]
  weak power or suction:
    names: ['suction|(weak|low|no|enough|under).?(power|motor)|(n.t|not) pick']
    rows: [3, 76, 77, 82, 138, 139, 163, 206, 208, 260, 286]
  it leaks:
    names: ['leak|drip|spill|overflow']
    rows: [1, 31, 34, 57, 70, 128, 210, 228, 241, 242]
  lids and parts fall off:
    names: ['(falls?|fell|falling|pops?|comes?) (off|out)|stay (on|attached)|\bloose|\blid']
    rows: [53, 55, 82, 105, 151, 170, 186, 208, 210, 243]
  support and warranty:
    names: ['support|customer service|no (reply|response)|on hold',
      'warrant|return (postage|shipping|policy)|returns are']
    rows: [25, 28, 36, 41, 52, 89, 100, 163, 268, 288]
  not as described:
    names: ['as (described|advertised|pictured|shown)|mislead|false|description|(from|like|match\w*) (the )?(picture|photo)|counterfeit|fake']
    rows: [89, 100, 130, 153, 166, 225, 246, 260, 261, 293]
  noisy:
    names: ['loud|nois']
    rows: [3, 36, 76, 92, 138, 170, 195, 219, 246]
  the coating sticks or flakes:
    names: ['\bstick|coating|teflon|peel|flak']
    rows: [20, 23, 61, 68, 167, 201, 204, 255, 270]
  it arrived faulty:
    names: ['defect|faulty|arriv\w+ (damaged|broken)|on arrival|out of the box']
    rows: [9, 49, 96, 121, 131, 174, 201, 226, 281]
  it rusts or stains:
    names: ['\brust|stain(s|ed|ing)?\b']
    rows: [145, 150, 179, 196, 220, 281, 291]
