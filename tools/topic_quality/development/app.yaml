# Model-labelled. scoring.py explains the fields.
checksum: '0ace2c6d50d5392e'
issues:
  a copy of Twitter:
    names: ['\bcop(y|ie)|clone|knock.?off|rip.?off|imitat|unoriginal|nothing new|not (unique|original)|originality|wannabe|same as twitter']
    rows: [6, 13, 21, 36, 70, 79, 101, 132, 159, 163, 211, 278, 300, 331, 355, 356]
  glitches and bugs:
    names: ['glitch|\bbug|flicker|blink|overlap|garbled|(display|screen|graphic\w*|visual) (problem|issue|error)']
    rows: [80, 109, 161, 171, 175, 193, 206, 237, 248, 276, 310, 322, 323, 343]
  the feed shows strangers:
    names: ['\bfeed|time ?line|algorithm|home ?page|chronolog|(n.?t|not|only|people i|who i) (even )?follow|following (tab|page)',
      'random|irrelevant|unwanted & post|people|content|account']
    rows: [8, 21, 52, 58, 76, 81, 108, 155, 174, 230, 263, 309, 361]
  needs an Instagram account:
    names: ['insta|\big\b & need|requir|without|forc|must|link|tied|only|depend|sign.?up',
      '^(an? )?instagram account$|(forced|required|mandatory) account|account (is )?required|(create|creating) (an? |new )*account']
    rows: [18, 86, 135, 188, 217, 277, 317, 332, 352, 357]
  the app crashes:
    names: ['crash|force.?clos|shuts? down|(keeps?|app|automatically) clos']
    rows: [12, 123, 138, 170, 200, 249]
  cannot post or upload:
    names: ['upload|\b(post|posting|photos?|pictures?|images?)\b & \bcan.?t|cannot|unable|fail|won.?t|\bnot (work|post|let)|error|crash']
    rows: [5, 70, 77, 123, 138, 249]
  censorship:
    names: ['censor|free(dom of)? speech|moderation']
    rows: [43, 202, 212, 267, 292, 300]
  privacy:
    names: ['privacy|personal (data|info)|tracking|spy',
      '\bdata\b & collect|sell|steal|harvest|shar']
    rows: [58, 81, 102, 104, 119, 300]
  a poor interface:
    names: ['\bui\b|\bux\b|interface|layout|navigat|confusing|(hard|difficult) to use|(poor|bad|ugly) design']
    rows: [80, 104, 124, 187, 231, 304]
  no direct messages:
    names: ['\bdms?\b|messag(e|es|ing)\b(?<!error message)|inbox|\bchat']
    rows: [30, 33, 137, 321, 330]
  no search, hashtags or trends:
    names: ['hash.?tag|search|trend']
    rows: [74, 137, 282, 321, 370]
  accounts are suspended:
    names: ['suspen|\bban(s|ned)?\b|locked out|account (\w+ )?(disabled|blocked|locked)|(disabled|blocked|locked) (my )?account']
    rows: [288, 302, 319, 329, 332]
  slow or freezing:
    names: ['\bslow|\blag|\bhang(s|ing)?\b|freez|sluggish|performance']
    rows: [58, 80, 134, 242, 321]
  cannot delete the account:
    names: ['delet|deactivat|remov & account|profile|insta',
      '^delet(e|ing|ion)$']
    rows: [70, 81, 158, 223]
  cannot log in:
    names: ['\blog.?(in|ging in)|\bsign.?in\b']
    rows: [40, 199, 203, 317]
  no dark mode:
    names: ['(dark|night) (mode|theme)']
    rows: [233, 252]
