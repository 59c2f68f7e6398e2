# Model-labelled, by a reader that saw only the numbered clauses. reader.py explains the fields.
Copy of Twitter:
  words: [copy, copied, clone, copying, rip off, ripoff, copycat, imitation]
  clauses: [2,8,10,21,61,72,73,79,105,114,127,136,143,149,150,173,197,198,220,251,267,269,278,279,281,285,288,295,326,342,345,352,364,367,442,452,464,465,467,481,487,496,500,512,524,530,539,561,597,616,655,679,680,699]
Bugs and glitches:
  words: [glitch, glitches, glitching, bug, bugs, buggy, glitchy, bugged]
  clauses: [1,15,19,20,28,33,34,48,68,72,77,88,112,156,180,204,213,274,306,307,337,349,445,472,485,518,535,630,644,650,673,695]
Feed full of unfollowed accounts:
  words: ["don't follow", people I follow, following feed, random people, suggested posts, home feed, accounts you follow, randoms]
  clauses: [3,9,22,36,56,59,74,84,103,110,148,158,181,195,216,227,238,257,279,324,335,347,363,412,413,415,430,431,435,457,479,486,493,494,511,515,521,525,536,540,544,584,602,653,665,670,687,692,693]
Excessive data collection:
  words: [privacy, personal data, data collection, personal info, spyware, your data, track, spying]
  clauses: [12,16,69,129,143,151,188,189,218,231,243,320,355,424,427,440,506,611,613,628,641,654,662,664,666,669,676,677]
Instagram account required:
  words: [Instagram account to, need Instagram, without Instagram, need another app, insta account to use, create account, only instagram]
  clauses: [13,44,63,92,119,140,159,168,201,234,254,301,323,369,379,422,475,482,498,502,533,572,629,643,672]
Crashes and freezes:
  words: [crashes, crashing, crash, crashed, freezes, freezing, shutting down, kicking me out]
  clauses: [51,78,104,124,169,211,228,273,290,299,309,332,340,420,429,463,474,491,529,571,596,606,640,647,659,682]
Censorship and political bias:
  words: [censorship, censored, censoring, free speech, freedom of speech, shadow banning, silence people, politically biased]
  clauses: [12,17,23,32,35,118,153,224,237,281,348,354,368,400,461,470,490,661,675,680,700]
Screen flickers or text overlaps:
  words: [flickering, overlapping, visual bug, screen blinks, jumbled, blurry, when I scroll]
  clauses: [40,43,147,194,203,298,393,408,409,444,447,477,485,491,568,573,586,589,681,685,688]
Cannot delete account separately:
  words: [cannot delete, without deleting, delete account, account deletion, deactivate, delete your threads, delete insta]
  clauses: [50,66,71,82,83,120,200,202,243,253,263,421,508,570,598,605]
Login and signup fail:
  words: [sign in, logging in, password, sign up, let you login, authentication code]
  clauses: [57,65,81,184,193,225,311,330,340,378,499,559,622]
Posting or media upload fails:
  words: [upload, unable to post, post a photo, attach media, post a picture, attaching a picture, post button]
  clauses: [51,100,124,142,169,207,273,296,332,377,414,463,474,497,571,606,640,658,659]
Content won't load or refresh:
  words: ["won’t load", slow refresh, very slow, lag, not updated, not showing, same posts]
  clauses: [41,78,132,167,177,250,283,294,331,336,377,607,612,625]
App won't open or work:
  words: [does not work, "doesn't work", not working, "don't work", "can't run it", nothing works]
  clauses: [80,88,94,108,180,214,259,299,316,346,362,391,483,538,592,668,683]
No search, hashtags or trends:
  words: [search, hashtags, hashtag, trending, trending topics]
  clauses: [113,118,123,141,291,360,459,632,698]
Poor interface design:
  words: [ui, interface, old design, looks bland, badly designed, logo, dark mode]
  clauses: [6,12,72,292,319,329,384,433,443,597]
Harms linked Instagram account:
  words: [log me out of instagram, ruin your instagram, hacked, instagram account logouts, account cannot be opened]
  clauses: [175,248,262,458,492,594,686]
No desktop or tablet version:
  words: [iPad, desktop, MacBook, landscape, windows, full screen access]
  clauses: [18,229,245,292,327,417]
Badge stuck on Instagram profile:
  words: [badge, thread symbol, insta bio, from my bio]
  clauses: [215,255,304,441,450,513,645]
No chronological timeline:
  words: [chronological, cronological, algorithmic feed, unorganized]
  clauses: [22,67,195,240,279,347,443]
No direct messaging:
  words: [messaging, chats, msg, no chats]
  clauses: [4,127,170,484]
