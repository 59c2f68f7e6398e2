# Model-labelled. scoring.py explains the fields.
checksum: '2432a492ea4c7165'
issues:
  the pet is not interested:
    names: ['interest|ignor|refus|(n.t|not) (like|eat|play|touch|use)|(cats?|dogs?|pets?) hates?']
    rows: [7, 34, 35, 38, 41, 52, 56, 66, 95, 105, 122, 124, 130, 152, 169, 172, 181, 193, 195, 201, 207, 208, 211, 219,
      228, 231, 255, 281, 288, 299]
  it does not work:
    names: ['(n.t|not|never) (work|help|kill|deter)|ineffective|not effective|no (effect|difference|improvement)|fleas? .*remain|still .*fleas']
    rows: [1, 13, 25, 68, 70, 73, 76, 100, 131, 133, 153, 163, 165, 167, 170, 171, 173, 205, 230, 231, 241, 244, 270,
      271, 273, 278, 283, 285, 286, 291]
  chewed to pieces:
    names: ['chew\w* (apart|up|through|off)|destroy|shred|(tore|torn|ripped) (it )?(apart|up)|chewers?\b|durab|(n.t|not) last']
    rows: [9, 23, 28, 36, 39, 53, 66, 77, 79, 80, 105, 125, 138, 146, 150, 166, 174, 189, 209, 210, 225, 226, 246, 264,
      268, 280]
  the wrong size:
    names: ['too (small|big|large|short|long)|(smaller|larger|bigger) than|(n.t|not) fit|\bsize|holds too little']
    rows: [1, 3, 29, 33, 49, 66, 76, 82, 118, 122, 128, 130, 139, 151, 152, 164, 202, 220, 243, 252, 261, 293]
  cheaply made:
    names: ['cheap|flimsy|poorly (made|built)|(poor|low|bad)\W(\w+ )?(quality|materials?|construction|build)$|build quality|too thin|shoddy']
    rows: [6, 20, 31, 56, 61, 67, 76, 79, 126, 137, 146, 151, 223, 257, 261]
  it made the pet ill:
    names: ['\bsick|\bill\b|vomit|diarrh|stomach|threw up|reaction|side effect|kill\w* (my |the )?fish|fish died']
    rows: [26, 80, 89, 96, 97, 104, 105, 145, 176, 190, 204, 225, 242, 266]
  it can hurt or choke:
    names: ['danger|unsafe|hazard|chok|sharp|\bhurt|swallow|injur']
    rows: [9, 39, 45, 64, 72, 112, 121, 185, 196, 210, 243, 268, 275, 279]
  parts break:
    names: ['\bbr(eak|oke)|crack|snap(s|ped)|shatter|(fall\w*|fell|comes?|came) apart|\bbent\b|\bbends|fragile|durab|\brip(s|ped)\b|\btears?\b']
    rows: [9, 20, 31, 61, 67, 112, 126, 235, 236, 251, 257, 261]
  not as described:
    names: ['as (described|advertised|pictured|shown)|mislead|false|description|(from|like|match\w*) (the )?(picture|photo)|counterfeit|fake']
    rows: [28, 29, 33, 49, 91, 99, 139, 173, 206, 220, 225, 243]
  it stops working:
    names: ['(stop\w*|quit\w*) (working|after)|\bdie[ds]\b|(n.t|not) last|lasted|short.?li|durab|(fail\w*|br(eak|oke)\w*|wears? out) (\w+ )?(quickly|after|soon|fast|early)|burn\w* out|unreliable']
    rows: [6, 55, 100, 106, 197, 263, 286, 301]
  overpriced:
    names: ['pric|expensive|not worth|costs? too']
    rows: [91, 92, 186, 244, 252, 260, 261, 270]
  hard to clean:
    names: ['(hard|difficult|pain|impossible|not easy) to (clean|wash)|^cleaning$']
    rows: [5, 92, 153, 187, 193, 252, 288]
  poor support:
    names: ['support|customer service|no (reply|response)|on hold',
      'warrant']
    rows: [25, 56, 124, 138, 236, 244, 283]
  it leaks or makes a mess:
    names: ['leak|spill|\bmess|everywhere|tracks']
    rows: [61, 67, 126, 164, 193, 223, 261]
  noisy:
    names: ['loud|nois']
    rows: [56, 92, 95, 193, 242]
  a bad smell:
    names: ['smell|odou?r|stink']
    rows: [13, 120, 126, 145, 271]
