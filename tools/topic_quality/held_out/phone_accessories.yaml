# Model-labelled. scoring.py explains the fields.
checksum: 'e5b9103ba3fb774d'
issues:
  it breaks or is flimsy:
    names: ['\bbr(eak|oke)|crack|\bsnap|apart|flimsy|fragile|durab|cheap(ly)? (made|plastic|material|build|quality)|poorly made|(poor|low|bad) (build|quality|construction)|build quality|^cheap$']
    rows: [15, 18, 28, 40, 58, 60, 80, 84, 99, 102, 121, 125, 130, 131, 141, 150, 170, 223, 240, 245, 246, 248, 251,
      257, 264, 266, 267, 275, 280, 283, 289, 296]
  it soon stops working:
    names: ['(stop|quit)\w* (work|function)|\bdie[ds]\b|(n.t|not) last|(only|just) (last|work)ed|fail\w* (after|quickly|early|soon|within)|short li(fe.?span|ved)|no longer work']
    rows: [27, 28, 30, 43, 46, 49, 62, 97, 99, 104, 152, 172, 183, 194, 199, 201, 202, 224, 230, 237, 241, 250, 259,
      298, 310]
  it does not fit the phone:
    names: ['(n.?t|not|poor|bad|loose|wrong) (\w+ )?fit(?!.*\bears?\b)|^fit$|compatib|cut.?outs?|misalign|line up|wrong size']
    rows: [17, 44, 71, 80, 103, 115, 130, 171, 205, 206, 208, 231, 288, 289, 300, 302, 309]
  poor sound or microphone:
    names: ['(sound|audio|call|voice) quality|(poor|bad|terrible) (sound|audio)|static|muffl|echo|\bmic(rophone)?\b|nois[ey]|hear me|tinny|distort|crackl|^sound$']
    rows: [1, 14, 15, 19, 41, 58, 101, 130, 139, 142, 149, 152, 162, 170, 187, 296]
  the connection drops:
    names: ['connect(ion|ivity|s|ed|ing)?\b|\bpair(ing)?\b|cut(s|ting)? (in and )?out|\brange\b|\bsync']
    rows: [4, 74, 77, 142, 149, 186, 210, 237, 241, 254, 269, 272]
  it does not work at all:
    names: ['(n.?t|not|never) (even )?(work|function|turn on)|defective|dead on arrival|\bdoa\b|faulty']
    rows: [3, 17, 34, 59, 85, 125, 128, 157, 184, 213, 299]
  it falls out of the ear:
    names: ['\bear(s|bud|piece|buds)?\b|headset & fall|fell|stay|\bfit|loose|slip',
      'fall(s|ing)? out']
    rows: [4, 11, 19, 45, 60, 76, 142, 166, 193, 197, 250]
  short battery life:
    names: ['batter(y|ies)|hold (a |its |the )?charge']
    rows: [29, 46, 83, 91, 93, 124, 131, 221, 273, 280]
  it does not charge:
    names: ['charg(e|es|ing)\b(?<!hold a charge) & n.?t\b|\bnot\b|stop|slow|fail|problem|issue|intermittent',
      '^charg(e|ing)$']
    rows: [17, 127, 146, 194, 201, 202, 210, 230, 232, 302]
  buttons and controls:
    names: ['button|controls?\b|voice command|\bswitch\b']
    rows: [20, 43, 45, 76, 80, 139, 187, 193, 245, 310]
  too quiet:
    names: ['volume|quiet|(not|n.t) loud|(hard to|can.?t|cannot|barely) hear(?! me)']
    rows: [1, 11, 119, 148, 162, 245, 250, 253, 269]
  poor support and warranty:
    names: ['customer (service|support)|warranty|refund|\bsupport\b|return (policy|process)']
    rows: [43, 83, 104, 139, 152, 170, 197, 217, 254]
  bulky:
    names: ['bulk|too (big|large|heavy|thick)|\bhuge|^heavy$']
    rows: [11, 45, 58, 122, 131, 182, 231, 254, 288]
  uncomfortable to wear:
    names: ['comfort|hurt|\bpain(ful)?\b|\bsore']
    rows: [20, 76, 94, 186, 254, 262, 280, 296]
  not as described:
    names: ['as (described|pictured|advertised|shown)|description|mislead|false advert|\bfake|counterfeit|knock.?off|\boem\b|genuine|not included']
    rows: [40, 47, 53, 93, 146, 161, 171, 275]
  screen protectors spoil the screen:
    names: ['protector|bubble|glare|hazy|smudge']
    rows: [21, 38, 64, 114, 178, 252, 282]
  slow shipping:
    names: ['shipping|deliver|arrived late|(long|weeks|forever) to (arrive|ship)']
    rows: [71, 80, 196, 271, 299]
  overpriced:
    names: ['pric|expensive|not worth|value for money']
    rows: [19, 123, 142, 231, 288]
