# Model-labelled. scoring.py explains the fields.
checksum: 'fb3c8855e8a9e0e5'
issues:
  it stops working:
    names: ['(stop\w*|quit\w*) (working|after)|\bdie[ds]\b|(n.t|not) last|lasted|short.?li|durab|(fail\w*|br(eak|oke)\w*|wears? out) (\w+ )?(quickly|after|soon|fast|early)|burn\w* out|unreliable']
    rows: [18, 19, 21, 38, 40, 85, 99, 105, 125, 128, 131, 136, 163, 172, 184, 205, 221, 230, 257, 264, 271, 275, 298,
      299, 306, 309]
  it never worked:
    names: ['(n.t|not|never) work|defect|faulty|on arrival|no effect|does nothing']
    rows: [13, 43, 49, 59, 78, 84, 91, 103, 141, 149, 174, 178, 183, 194, 199, 201, 225, 231, 241, 248, 261, 262, 266,
      283, 289, 306]
  poor support:
    names: ['support|customer service|no (reply|response)|on hold']
    rows: [18, 27, 28, 38, 45, 49, 59, 66, 102, 105, 121, 125, 131, 163, 168, 184, 206, 257, 283, 299]
  static or noise:
    names: ['static|hiss|buzz|\bhum|crackl|nois(e|y)$|rattl|interference']
    rows: [46, 53, 62, 80, 85, 101, 122, 128, 136, 146, 157, 166, 264, 271, 296, 310]
  poor sound:
    names: ['(sound|audio) quality|(poor|bad|tinny|muffled) (sound|audio)|\bbass|distort|sounds? (bad|terrible|awful)']
    rows: [14, 46, 53, 62, 71, 122, 132, 146, 161, 166, 170, 259, 273, 296, 310]
  not compatible:
    names: ['compatib|work with|drivers?\b']
    rows: [11, 30, 66, 92, 97, 102, 123, 130, 132, 186, 202, 223, 252, 272, 283]
  weak signal or lost connections:
    names: ['signal|reception|connection|disconnect|\brange']
    rows: [3, 43, 53, 60, 77, 78, 83, 85, 103, 125, 210, 253, 299, 310]
  bad software and freezes:
    names: ['software|freez|crash|\bbug|\bhangs|reboot|restart|firmware']
    rows: [34, 49, 131, 183, 193, 199, 213, 217, 231, 245, 246, 252, 253, 266]
  not as described:
    names: ['as (described|advertised|pictured|shown)|mislead|false|description|(from|like|match\w*) (the )?(picture|photo)|counterfeit|fake']
    rows: [4, 17, 19, 20, 27, 64, 104, 123, 127, 161, 171, 237, 273]
  bulky or awkward:
    names: ['bulky|heavy|awkward|comfortable|clumsy|hard to (use|hold)|too (big|large|thick)']
    rows: [44, 47, 53, 71, 76, 124, 162, 165, 171, 240, 251, 269]
  hard to set up:
    names: ['set.?up|install|instruction|manual|documentation|configur']
    rows: [3, 15, 34, 49, 125, 168, 199, 206, 245, 253, 282]
  parts break:
    names: ['\bbr(eak|oke)|crack|snap(s|ped)|shatter|(fall\w*|fell|comes?|came) apart|\bbent\b|\bbends|fragile|durab|\brip(s|ped)\b|\btears?\b']
    rows: [38, 74, 76, 93, 141, 148, 150, 189, 224, 257]
  a poor picture:
    names: ['(picture|image|photo|video) quality|blurr|(poor|bad) (picture|image|photo|camera|video)|flare|focus']
    rows: [41, 91, 115, 127, 132, 142, 199, 252, 275, 302]
  cheaply made:
    names: ['cheap|flimsy|poorly (made|built)|(poor|low|bad)\W(\w+ )?(quality|materials?|construction|build)$|build quality|too thin|shoddy']
    rows: [14, 47, 58, 64, 187, 232, 237, 266, 269]
  the battery:
    names: ['batter|hold (a )?charge']
    rows: [15, 19, 53, 136, 165, 193, 205, 241, 245]
  it does not fit:
    names: ['(n.t|not) (fit|stay)|\bloose|falls? (off|out)']
    rows: [53, 58, 64, 114, 133, 157, 162, 170, 182]
  slow:
    names: ['\bslow|\blag']
    rows: [15, 28, 152, 197, 245, 246, 266, 269]
  warranty and returns:
    names: ['warrant|return (postage|shipping|policy)|returns are|\brma\b|replacement']
    rows: [38, 40, 66, 105, 131, 163, 184, 289]
