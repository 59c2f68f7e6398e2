# Model-labelled. scoring.py explains the fields.
checksum: '6bd146dd20829d1f'
issues:
  slow claims:
    names: ['claim|process|reimburs|pay.?out|payment|refund & slow|long|delay|forever|\bwait(?!ing period)|\bmonths?\b|weeks|\bdays|\btimes?\b|pending|\blate',
      'turn.?around|^slow$|(takes?|took|taking) (way )?(too long|forever|over a month)']
    rows: [7, 13, 17, 25, 28, 41, 52, 69, 72, 73, 81, 112, 116, 127, 143, 154, 157, 158, 166, 190, 191, 205, 212, 213,
      226, 229, 254, 258, 279, 285, 301, 303, 310, 316, 317, 329, 336, 346, 359, 368, 409, 417, 428, 434, 440, 449, 457,
      459, 460, 461, 469, 472, 495, 513, 515, 518, 543, 545, 557, 569, 576, 587, 599, 606, 612, 628, 634, 639, 644, 656,
      680, 685, 700, 713, 726]
  denied claims:
    names: ['\bden(y|ie|ial)|reject|declin|refus\w+ to pay|(n.t|not|never) pay (out|claim)|unpaid claim']
    rows: [12, 13, 53, 111, 121, 124, 127, 160, 213, 217, 258, 279, 283, 290, 295, 310, 326, 338, 440, 457, 458, 459,
      460, 513, 537, 554, 569, 598, 607, 612, 614, 616, 686, 691, 697, 726]
  pre-existing conditions:
    names: ['pre.?existing|existing condition|pre.?condition']
    rows: [13, 34, 44, 108, 111, 144, 190, 250, 283, 290, 295, 316, 458, 459, 569, 583, 607, 612, 614, 658, 665]
  demands for records:
    names: ['records|paperwork|document|resubmi|invoice|receipt|(more|additional|same) information']
    rows: [12, 73, 108, 111, 154, 191, 213, 217, 258, 289, 301, 316, 404, 457, 537, 545, 598, 616, 656, 665, 686]
  support is hard to reach:
    names: ['on hold|hold time|long hold|^hold$|\bphone|unreachable|\bchat|(to|t|not) (reach|contact|get through)|(no one|nobody) (answers|picks)',
      'support|customer service|\bcall & wait|slow|unresponsive|unanswered|unavailable']
    rows: [65, 70, 78, 104, 138, 191, 205, 213, 239, 290, 294, 316, 346, 359, 458, 459, 599]
  too little is covered:
    names: ['cover & n.t\b|\bnot\b|\bno\b|nothing|limited|poor|lack|little|gap|never|inadequate|insufficient|barely',
      'exclu[sd]|uncovered|^cover(age|ed)?$']
    rows: [21, 44, 80, 83, 110, 144, 203, 212, 254, 362, 428, 509, 552, 605, 634, 707]
  low payouts:
    names: ['reimburs|pay.?out|paid|payment|benefit & \blow|small|little|\bonly|partial|less|insufficient|tiny|amount',
      '(coverage|annual|benefit|payout) (limit|cap)|underpa']
    rows: [28, 80, 83, 110, 114, 116, 154, 193, 338, 351, 352, 387, 451, 454, 469]
  no updates or replies:
    names: ['communicat|\bupdates?\b|status|follow.?up|call.?back|unresponsive|(no|never|not|without|slow|poor) (\w+ )?(respon|repl|hear|expla)']
    rows: [7, 221, 226, 258, 265, 289, 440, 457, 515, 545, 585]
  the wellness plan pays little:
    names: ['wellness|vaccin|routine|preventive|preventative|\bshots']
    rows: [80, 158, 287, 352, 387, 492, 513, 611, 691]
  premiums rise:
    names: ['premium|pric|\brates?\b|cost|policy & increas|\bris(e|es|ing)|rais|hike|(went|go|goes|going) up|doubl|jump',
      '^increases?$|^premiums?$']
    rows: [65, 138, 144, 157, 221, 338, 399, 462, 686]
  misleading promises:
    names: ['mislead|false|advertis|decepti|fine print|misrepresent|broken promise']
    rows: [73, 166, 208, 301, 451, 509, 545, 576, 644]
  unhelpful support:
    names: ['unhelpful|not helpful|rude|unprofessional|dismissive|scripted|no help|(poor|bad|terrible|horrible|worst) (customer service|support)']
    rows: [102, 124, 208, 289, 449, 458, 462, 576]
  dental care is not paid:
    names: ['dental|teeth|tooth|periodont']
    rows: [127, 160, 352, 364, 612, 691, 697, 726]
  waiting periods:
    names: ['wait(ing)? period']
    rows: [44, 80, 203, 364, 460, 540, 658]
  a policy is hard to change or cancel:
    names: ['cancel|chang|upgrad & hard|difficult|\bcan.?t|cannot|unable|won.t|impossible|no way|problem',
      '^cancell?ation$']
    rows: [13, 21, 104, 136, 193, 689]
  appeals go nowhere:
    names: ['appeal']
    rows: [13, 108, 290, 458, 459, 569]
  the deductible:
    names: ['deductible|co.?pay']
    rows: [36, 144, 208, 689, 707]
  it is expensive:
    names: ['expensive|overpriced|high (price|premium|cost)|(price|premium|cost)s? (is |are )?too high|^(price|cost)$']
    rows: [80, 144, 362]
