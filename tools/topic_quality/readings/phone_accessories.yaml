# Model-labelled, by a reader that saw only the numbered clauses. reader.py explains the fields.
Stops working after short use:
  words: [stopped working, died, quit working, no longer works, only worked for, few months, last longer]
  clauses: [26,31,68,90,134,176,242,272,313,356,377,385,404,466,468,539,562,574,578,582,587,592,597,662]
Does not charge properly:
  words: ["won't charge", "wouldn't charge", "doesn't charge", stops charging, stopped charging, never charged, not recharge, stop charging]
  clauses: [24,37,41,80,112,136,219,238,263,265,272,356,393,442,499,522,540,574,607,633]
Breaks or falls apart:
  words: [broke, broken, fell apart, came apart, crack, busted, rips, brittle]
  clauses: [14,30,31,103,120,164,189,222,286,355,370,412,439,468,587,645,655]
Does not work at all:
  words: [did not work, "didn't work", never worked, would not work, nothing happened, dont work]
  clauses: [48,55,129,167,181,185,187,230,341,352,406,456,492,544,567]
Poor sound quality:
  words: [static, echo, sound quality, volume, garbles, faint, background noise]
  clauses: [79,100,116,179,206,211,425,450,457,632,641,673,686]
Connection drops or pairing fails:
  words: [disconnects, cut out, losing the signal, stay connected, would not sync, poor connection, range, failed to connect]
  clauses: [23,51,89,168,237,341,506,596,597,609,625,658]
Short battery life:
  words: [battery life, hold a charge, drains, battery runs out, only lasts, capacity]
  clauses: [29,71,278,324,450,459,502,542,550,577,605,661]
Does not fit the device:
  words: ["doesn't fit", not fit, too small, too short, tight, not for the iPhone]
  clauses: [45,57,83,122,289,379,397,491,656,672,682]
Uncomfortable or slips off ear:
  words: [uncomfortable, comfortable, falling out, your ear, headache, earlobes]
  clauses: [6,11,155,180,441,471,494,504,647,668]
Cheap, flimsy build:
  words: [cheap quality, cheaply made, flimsy, poor quality, cheap feeling, very cheap, plastic]
  clauses: [20,43,146,203,222,223,382,389,427,591,639]
Awkward buttons and controls:
  words: [buttons, button, hard to turn off, press so hard, button pushes]
  clauses: [70,78,88,172,196,267,271,354,374,443,463,513]
Slow or buggy software:
  words: [slow, bugs, freezing, firmware, laggiest, software, out of memory]
  clauses: [28,62,63,84,86,169,193,244,297,426,458,496,670]
Callers cannot hear me:
  words: [microphone, hear me, understanding me, wind noise, noise cancellation, mike]
  clauses: [49,137,159,163,346,403,425,460,588]
Holder fails to secure phone:
  words: [belt clip, falls out, falls over, not secure, snap in, stay on the phone, magnet]
  clauses: [7,14,98,197,370,397,440,454,532,580,672]
Counterfeit, used or misdescribed:
  words: [counterfeit, fake, knockoff, knock-offs, not OEM, not new, came in used, false description]
  clauses: [58,87,177,191,201,205,248,328,408,420,527,531,639]
Screen protector bubbles or distorts:
  words: [rainbow, bubbles, bubles, blister, tint, darker screen, wrinkled]
  clauses: [74,133,277,294,351,495,543,675]
Unresponsive stylus or touch:
  words: [push hard, pressure, pressing hard, repeated taps, stylus]
  clauses: [131,184,249,274,509,568,640]
Poor support and warranty:
  words: [customer service, warranty, neither were helpful, replacement]
  clauses: [109,115,207,251,253,473,541,653]
Missing parts or instructions:
  words: [missing parts, not in the box, instructions, only came with, only comes with]
  clauses: [164,254,280,343,465,602,700]
Weak signal reception:
  words: [reception, signal, signal strength, bars]
  clauses: [61,218,430,558,567]
