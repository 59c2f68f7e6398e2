# Model-labelled. scoring.py explains the fields.
checksum: '4e4fd24ceb401828'
issues:
  players spam attacks:
    names: ['spam|\bsigs?\b|button.?mash|cooldown']
    rows: [65, 75, 88, 137, 262, 375, 405, 465, 473, 580, 601, 628, 630, 798, 864]
  servers and connections:
    names: ['server|connect|\blag|\bping\b|latency|network|netcode|rubber.?band']
    rows: [92, 104, 135, 511, 573, 713, 774, 787, 856, 887, 891, 903]
  grinding and boredom:
    names: ['grind|tedious|repetit|\bbor(ing|ed)']
    rows: [27, 56, 116, 175, 194, 395, 402, 497, 511, 629, 663]
  unbalanced characters and weapons:
    names: ['balanc|overpowered|\bop\b|\bnerf|broken (character|weapon|legend)']
    rows: [206, 262, 317, 375, 453, 497, 609, 643, 700, 803]
  shallow content:
    names: ['shallow|empty|lifeless|\bstory|end.?game|nothing to do|(lack|little|no|not enough|limited|more)\w* (of )?(content|variety|depth)|^content$']
    rows: [11, 116, 194, 271, 402, 535, 652, 663, 822]
  bugs:
    names: ['\bbug|glitch|stuck|path.?(finding|ing)']
    rows: [18, 132, 272, 511, 693, 822, 833]
  hackers and cheats:
    names: ['hack|cheat']
    rows: [323, 662, 708, 766, 779, 891]
  a toxic community:
    names: ['toxic|community|harass|taunt|(rude|abusive) player']
    rows: [75, 88, 121, 375, 441, 635]
  hitboxes:
    names: ['hit.?box|hit (detect|regist)']
    rows: [440, 453, 628, 643, 803]
  unfair matches:
    names: ['match.?making|smurf|skill (gap|level)|unfair match|^ranked$']
    rows: [121, 130, 230, 322, 374]
  the game crashes:
    names: ['crash']
    rows: [18, 429, 580, 856]
  lost progress:
    names: ['progress|\bsaves?\b|\bdata\b|world|character & los[tes]|delet|reset|wipe|corrupt|gone|erase',
      'save (file|data|game)|^saves?$']
    rows: [54, 188, 216, 429]
  a copy of other games:
    names: ['\bcop(y|ie)|clone|rip.?off|knock.?off|derivative|unoriginal|plagiar']
    rows: [56, 395, 658, 822]
  poor performance:
    names: ['\bfps\b|frame|stutter|optimi[sz]|performance|input (lag|delay)']
    rows: [302, 580, 809, 822]
  pay to win:
    names: ['pay.?(to|2).?win|p2w|micro.?transaction|monetiz|monetis|paywall|in.(app|game) purchase|skins? cost']
    rows: [376, 497, 749]
  passive play pays:
    names: ['passive|running away|run away|camping']
    rows: [262, 535, 609]
