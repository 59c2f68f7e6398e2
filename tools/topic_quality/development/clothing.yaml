# Model-labelled. scoring.py explains the fields.
checksum: 'df447daaeeea22bc'
issues:
  an unflattering cut:
    names: ['unflatter|(n.t|not) (\w+ )?flatter|ill.?fitting|frumpy|(awkward|odd|weird|strange|poor|bad)\w* (cut|fit|shape)',
      '\b(cut|fit) (is|was) (\w+ )?(awkward|odd|weird|strange|off|bad)']
    rows: [94, 109, 116, 136, 168, 263, 267, 269, 309, 336, 382, 386, 407, 432, 534, 585, 626, 698, 702, 743, 749, 753,
      768, 781, 805, 956, 968, 1026, 1063, 1110, 1125, 1135, 1194, 1210, 1213, 1234, 1242, 1272, 1375]
  boxy or shapeless:
    names: ['boxy|shapeless|no shape|\btent|\bsack|baggy|\bwide\b|maternity|pregnan|volum|billow|(much|extra|excess\w*|lot of) (fabric|material)']
    rows: [79, 153, 235, 240, 281, 345, 477, 536, 632, 724, 768, 798, 805, 812, 869, 910, 956, 964, 1022, 1031, 1055,
      1057, 1079, 1086, 1104, 1114, 1209, 1224, 1299, 1302, 1326, 1375, 1391, 1401, 1423]
  runs large:
    names: ['(runs?|ran|running|too|very|so|way|extremely) (\w+ )?(big|large)|huge|oversize|enormous|too loose|size down|^(big|large)$']
    rows: [94, 153, 381, 382, 432, 452, 477, 513, 584, 632, 655, 698, 701, 749, 753, 805, 822, 910, 935, 941, 968, 1031,
      1055, 1104, 1114, 1135, 1200, 1210, 1213, 1299]
  not as pictured:
    names: ['picture|photo|\bimages?\b|as (shown|described|advertised)|in person|on the model|mislead|description']
    rows: [116, 153, 262, 286, 320, 356, 456, 534, 536, 702, 798, 874, 877, 906, 1026, 1057, 1208, 1209, 1224, 1299,
      1452]
  the colour:
    names: ['colou?r']
    rows: [130, 153, 281, 294, 309, 499, 743, 812, 872, 906, 1001, 1060, 1104, 1125, 1194, 1232, 1299]
  itchy or stiff fabric:
    names: ['itch(y|es|ing)\b(?<!stitching)(?<!stitches)|scratch|stiff|rough|not soft|uncomfortable (fabric|material)']
    rows: [95, 151, 281, 393, 536, 623, 777, 822, 924, 1022, 1162, 1194, 1305, 1394, 1401, 1423]
  runs small or tight:
    names: ['(runs?|ran|running|too|very|so|way) (\w+ )?small|tight|snug|undersize|size up|^small$']
    rows: [154, 245, 263, 276, 281, 599, 662, 993, 1063, 1230, 1234, 1272, 1408, 1452]
  thin fabric:
    names: ['\bthin\b|flimsy']
    rows: [238, 263, 320, 341, 507, 585, 608, 877, 968, 993, 1026, 1045, 1234]
  too short:
    names: ['\bshort(er)?\b|cropped|length']
    rows: [240, 294, 345, 456, 477, 626, 956, 1057, 1208, 1302, 1375, 1452]
  cheap material:
    names: ['cheap|poorly made|(poor|low|bad)\W(\w+ )?(quality|fabric|material)|(fabric|material) quality|synthetic|polyester']
    rows: [79, 136, 341, 356, 452, 768, 817, 1079, 1234, 1240, 1368, 1375]
  see-through fabric:
    names: ['see.?thr|sheer|transparent']
    rows: [45, 238, 267, 439, 477, 940, 968, 1240, 1256]
  falls apart:
    names: ['\bholes?\b(?<!arm hole)(?<!arm holes)|\brip(s|ped)?\b|\btor(e|n)\b|\btears?\b|apart|unravel|fray|\bpill|zipper|seams?\b|stitching|durab|defect']
    rows: [779, 789, 833, 1129, 1136, 1137, 1243, 1356, 1425]
  overpriced:
    names: ['pric|expensive|not worth|value for money']
    rows: [320, 529, 702, 817, 906, 1026, 1045, 1240, 1326]
  spoiled by washing:
    names: ['shr[aiu]nk|\bwash(ed|ing|es)?\b|\bfad(e|ing)|bleed|\bdye']
    rows: [59, 378, 682, 710, 951, 1129, 1336]
  does not fit the bust:
    names: ['\bbust|chest|boob|breast']
    rows: [136, 235, 534, 692, 768, 1232, 1391]
  heavy or bulky:
    names: ['heavy|bulky|\bthick']
    rows: [116, 151, 267, 432, 536, 874, 1031]
  too long:
    names: ['too long|^long$|length']
    rows: [116, 168, 477, 580]
  stretches out:
    names: ['stretch(es|ed|ing)? out|los\w+ (its )?shape|\bsag']
    rows: [701, 779, 1369]
