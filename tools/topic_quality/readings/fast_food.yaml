# Model-labelled, by a reader that saw only the numbered clauses. reader.py explains the fields.
Long wait for food:
  words: [slow, waited, long wait, waiting, minutes, took forever, an hour, wait time]
  clauses: [3,8,16,17,40,45,54,56,61,73,83,88,92,139,142,158,165,183,189,203,206,237,242,243,247,263,267,281,308,313,326,329,335,342,343,384,386,395,406,410,437,447,448,465,470,480,482,504,530,549,555,564,567,606,607,609,612,617,647,652,656,663]
Rude staff:
  words: [rude, attitude, rudest, arrogant, disrespectful, unprofessional, jerk, unkind]
  clauses: [2,10,28,74,99,105,120,121,122,171,177,190,204,241,249,264,266,287,289,292,300,303,307,323,329,365,374,376,388,391,407,410,418,422,432,460,479,505,507,509,513,532,537,554,559,580,585,596,599,606,617,645,650,655,671]
Wrong order:
  words: [wrong, order was wrong, wrong order, messed up, orders wrong, order correct, not right]
  clauses: [27,31,64,81,85,119,183,207,245,255,269,294,307,311,313,327,349,373,378,387,393,456,494,523,534,555,561,609,611,629,632,650,652,656,659,679,699]
Slow drive-thru:
  words: [drive thru took, drive thru was slow, minutes in drive, wait at drive thru, line not moving, sitting in drive thru]
  clauses: [16,45,83,88,183,237,247,326,343,465,470,480,607,612,652]
Cold or stale food:
  words: [cold, stale, soggy, reheated, colder, cold fries, sitting around]
  clauses: [15,55,59,64,71,104,129,134,154,207,286,301,319,330,486,506,526,565,648,652,653,661]
Missing items:
  words: [missing, forgot, missed, not in the bag, no fries, only had, "didn't give"]
  clauses: [16,33,89,116,154,216,250,265,291,385,440,463,632,659,688]
Dirty premises:
  words: [dirty, filthy, smell, smells, not clean, trash overflowing, littered, nasty tables]
  clauses: [21,25,112,149,170,171,178,180,219,271,272,278,377,410,485,489,498,558,566,637]
Badly cooked or bad-tasting food:
  words: [uncooked, undercooked, overcooked, burnt, tasteless, food quality, salty, bad taste]
  clauses: [13,52,82,129,146,187,209,246,252,256,293,309,416,419,453,456,462,464,624,659,660,665]
Inattentive, unhelpful staff:
  words: [not helpful, ignored, acknowledge, chatting, gossip, "don't care", lazy, no one at the counter]
  clauses: [12,76,91,107,139,140,173,205,228,238,253,266,277,279,307,331,361,364,389,438,521,551,556,570,588,687]
Homeless people and loitering:
  words: [homeless, beggars, begging, drugs, rough crowd, asking for money, methadone]
  clauses: [4,53,79,97,170,283,339,369,376,392,442,443,485,503,543,584,689]
Menu items unavailable:
  words: [ice cream, shake machine, out of, unavailable, no shakes, no desserts, never have]
  clauses: [128,137,171,274,284,397,403,417,469,488,519,536,572,582,619,686]
Missing sauces and utensils:
  words: [ketchup, napkins, sauce, ranch, straw, utensils, cutlery]
  clauses: [46,94,135,136,152,174,259,265,282,294,320,366,418,441,564]
Bad management:
  words: [bad management, horrible management, manager, supervisor, management]
  clauses: [10,28,72,84,122,279,304,307,323,346,374,505,513,554,642,645]
Kiosk and app ordering problems:
  words: [kiosk, kiosks, keosks, self ordering, mobile app, the app, ordering machines]
  clauses: [76,188,199,203,215,224,239,273,298,315,338,355,390,603,667]
Closed during opening hours:
  words: [always closed, stop taking orders, stopped taking orders, dining room was closed, not 24hrs, not accepting orders, no inside seating]
  clauses: [133,213,296,337,363,387,398,427,469,477,493,522,607,620]
Restrooms closed or restricted:
  words: [restroom, restrooms, bathroom, restroom was closed, pay bathrooms]
  clauses: [24,75,77,160,168,172,344,525,562,668,688]
High prices and overcharging:
  words: [prices, expensive, charged me twice, cost, charge me, higher prices]
  clauses: [6,32,34,221,423,434,453,541,546,576,586,690]
Bad-tasting drinks:
  words: [coke tasted, no syrup in, fountain drinks, syrup and water, tasted of metal]
  clauses: [81,153,330,345,379,396,547,583,681]
Too few staff:
  words: [short handed, short staff, one person, 1 person, minimum of employees, handle the rush]
  clauses: [18,37,158,184,205,359,410,574,575]
Unsafe food and hygiene:
  words: [sick, gloves, salmonella, poisoning, glass in]
  clauses: [20,280,426,449,569,633,685]
