# Model-labelled, by a reader that saw only the numbered clauses. reader.py explains the fields.
Slow claim processing and payment:
  words: [to process, take forever, takes forever, still waiting, delay, long time, too long, weeks]
  clauses: [1,4,8,19,29,36,45,50,57,95,128,146,147,153,155,163,164,178,207,209,210,213,231,250,256,269,273,288,291,296,297,298,304,307,340,342,363,372,379,381,388,413,417,420,427,439,447,448,457,461,466,491,494,503,514,520,539,549,550,554,592,607,620,621,627,631,649,669,674,678,691,692]
Claims denied:
  words: [denied, deny, denial, refused to pay, not pay, denying, rejected, loopholes]
  clauses: [12,48,66,72,104,161,181,199,217,221,236,245,252,264,275,279,289,310,328,336,355,366,374,398,415,424,436,445,501,507,537,559,609,635,670,693]
Denied as pre-existing:
  words: [pre-existing, preexisting, pre existing, existing condition, history of]
  clauses: [48,66,94,104,120,126,142,161,166,181,205,212,279,280,302,378,441,445,471,543,552,559,583,645,677,700]
Treatments excluded from coverage:
  words: [not covered, "wont cover", "wasn't covered", exclusion, coverage is lacking, would not cover, should have been covered]
  clauses: [20,101,137,154,265,283,309,310,311,319,338,341,355,468,557,561,578,635,641,650,676,681,682,685]
Premium increases:
  words: [increase, raised, going up, rates go up, premium increase, raise, price you out]
  clauses: [35,53,58,169,192,228,251,260,277,315,316,353,367,422,446,532,590,591,615]
Low reimbursement amounts:
  words: [only paid, only covered, only reimbursed, only got, only cover, barely, only received]
  clauses: [22,61,62,83,103,121,138,139,195,208,243,249,352,472,516,538,594,601,610,628,666,667,688]
Repeated records and paperwork requests:
  words: [medical records, records, resend, SOAP notes, itemized, invoice, already submitted, paperwork]
  clauses: [5,16,38,43,49,52,69,71,76,93,98,119,133,134,215,313,314,325,345,362,370,373,375,402,409,454,535,573,584,593,596]
Long holds, unreachable by phone:
  words: [on hold, hold, "didn't answer", real person, tied up, speak to someone, get in contact]
  clauses: [15,18,46,82,116,131,150,179,317,343,361,479,490,639,652,679,699]
No replies or claim updates:
  words: [never got back, never returned calls, no one called, "won't reply", heard nothing, not received an update, communication]
  clauses: [109,110,118,146,250,391,396,412,428,436,539,550,566,569,608,634,689]
Unhelpful or rude support:
  words: [customer service, rude, unprofessional, lousy, useless, robotic responses]
  clauses: [10,41,96,100,223,229,300,303,306,350,356,386,394,411,464,510,519,570,602,611,632,642]
Premiums not worth the cost:
  words: [not worth it, over priced, too high, cheaper, waste of money, half the cost]
  clauses: [22,91,105,141,156,190,218,390,511,526,598,616,656,664,666]
Misleading or conflicting information:
  words: [misinformation, wrong information, despite advertising, led me to believe, vague, hidden costs, lie]
  clauses: [9,17,21,60,97,137,207,266,293,305,341,399,412,523,601,650,655]
Claims misclassified or mishandled:
  words: [incorrectly processed, mistakes, did not look, thoroughly investigated, incompetence]
  clauses: [87,175,199,253,257,290,463,484,496,513,605]
Wellness plan pays poorly:
  words: [wellness, routine care, vaccination, vaccinations, max benefits]
  clauses: [20,87,101,103,142,199,201,355,512,667,668,682,688]
Waiting period blocks claims:
  words: [waiting period, 14 day, 14 days, 6th month mark, wait times]
  clauses: [2,12,112,335,544,670,683,684,700]
Deductible and copay math:
  words: [deductible, co-pay, copay, co-insurance, their math]
  clauses: [14,22,86,106,158,292,333,419,598]
Claims closed prematurely:
  words: [closed, closing, close them, reopen, reopened]
  clauses: [47,98,119,134,346,479,639]
Difficult appeal process:
  words: [appeal, appealed, appeals, appeal process]
  clauses: [133,306,401,431,455,546,664]
Hard to change or cancel:
  words: [cancel the wellness, make changes, changed plans, transfer the policy, refund my money, anniversary]
  clauses: [11,166,182,198,305,354,357,482,684]
App and website problems:
  words: [app, website, portal, virtual assistant, not working]
  clauses: [174,294,348,489,570,593]
