# The issues of six exports, model-labelled: a model read 150 unhappy reviews of each, before any tuning, and wrote
# down what at least two of them raise. A topic names an issue if its name matches the pattern. A bare subject that
# could mean several things, such as "order" or "claim", matches none.
app:
  a copy of Twitter: copy|copi|clone
  crashes: crash|keeps? closing
  glitches and bugs: glitch|bug
  deleting the account deletes Instagram: delet|deactivat
  needs an Instagram account: (need|requir|without|have to|force).*insta|insta\w* (account )?(need|requir)
  collects personal data: data|privacy|spyware
  the feed shows strangers: feed|timeline|algorithm|(people|accounts?) .*follow|random (people|post|account)
  cannot post pictures: (upload|post|add).*(photo|pic|image)|(photo|pic|image).*(upload|post)|(n't|not|cant|unable).*upload
  posts and replies do not load: (n't|not|cant|unable).*(see|load|show)|loading
  does not work: (n't|not|nt) work
  cannot log in: log ?in|logging|sign ?(in|up)
  censorship: censor|free(dom of)? speech
  missing features: edit|hashtag|(lack|missing|no|basic|more).*(feature|option)
  text overlaps: overlap|font
  boring content: boring|bland|bored
fast_food:
  wrong orders: wrong|mess\w* up|incorrect|order (right|correct)
  missing items: missing|forg[eo]t
  long waits: wait|slow|minutes|forever|too long|long (line|time)
  slow drive-through: drive
  rude staff: rude|attitude|unfriendly|disrespect|unprofessional
  cold food: cold
  stale or undercooked food: stale|\bold\b|undercooked|raw|not fresh|dry|soggy|greasy|tast
  dirty: dirty|filthy|(not|n't) clean
  closed in opening hours: close|24 h|not open|locked
  poor management: manage
  prices and overcharging: price|charg|expensive
  restrooms: restroom|bathroom|toilet
  broken machines and kiosks: machine|kiosk
  nobody answers the phone: phone|answer
  homeless people and safety: homeless|security|unsafe
  things run out: (ran|run|were|are) out|out of
insurer:
  slow claims: (long|slow|forever|month|days|weeks).*(process|claim|reimburs)|(process|claim|reimburs|t[ao]+ke?|wait).*(long|slow|forever|month|days|weeks|time)|delay|still waiting
  denied claims: den(y|ie|ial)|reject
  pre-existing conditions: existing
  little is covered: (not|n't|nothing|never|barely|little).*cover|cover.*(nothing|little)
  small reimbursements: (only|low|small|little|not|n't).*(reimburs|paid|pay)|out of pocket
  premiums rise: increas|rais|(went|go\w*) up|hike
  on hold: hold|(answer|wait).*phone|phone.*(answer|wait)
  no reply: (no|not|n't|never).*(respon|repl|hear|answer)|communicat
  repeated requests for records: record|paperwork|document|invoice
  wellness care is not paid: wellness|routine|vaccin
  deductible: deductible
  dental care is not paid: dental|teeth
  misleading terms: mislead|fine print|false|unclear|confus|advertis
  unhelpful customer service: customer (service|support)|unhelpful
  waiting periods: (waiting|grace) period
clothing:
  too large: (too|runs?|ran|way|very|so) (big|large|wide)|huge|enormous|oversized
  too small or tight: (too|runs?|ran|way|very|so) small|tight|snug
  boxy and shapeless: boxy|shapeless|no shape|tent|sack|maternity|baggy|(much|excess) (fabric|material)
  unflattering: unflattering|(not|n't) flatter
  thin or sheer: thin\b|sheer|see.through
  cheap fabric: cheap|(poor|low|bad) quality|quality.*poor|poorly made
  scratchy or stiff: scratch|itch|stiff
  unlike the picture: picture|photo|model|in person|online
  shrinks in the wash: shr[iau]nk|wash
  holes and seams: (?<!arm )\bholes?\b|seam|apart|stitch|ripped|torn|snag
  too short: short\b
  too long: (too|way|very) long
  the colour is off: colou?r
  fit at the bust: bust|chest
  sleeves and armholes: sleeve|arm ?hole|\barms\b
  fit at the waist: waist
  wrinkles: wrinkl
games:
  unbalanced weapons and characters: balanc|nerf|overpower
  players who spam one move: spam
  servers: server
  bugs: bug|glitch|broken
  crashes: crash
  hackers: hack|cheat
  lag: lag|delay|fps
  hit boxes: hit.?box
  lost progress: progress|los[tei].*(world|character|hour|data)|save (file|data)|wipe|reset
  toxic players: toxic|community
  matchmaking: match ?making|rank
  a copy of other games: copy|clone|rip.?off|knock.?off|asset flip|stole
  grind: grind
  clunky controls: clunky|controls
  unfinished: unfinished|early access|unpolished|not (finish|complet)
  the chat was removed: chat
  creatures get stuck: stuck|path|\bai\b
  pay to win: pay to win|p2w|money grab
  the same moves for all: move ?set|repetitiv
  maps: \bmaps?\b
local:
  bland food: bland|flavorless|tasteless|(no|lack\w*|little) .*(flavor|taste)
  dry or stale food: \bdry|dried|stale|overcooked|not fresh|frozen
  greasy or soggy food: greas|oily|soggy
  salty food: salt
  cold food: cold|lukewarm
  mediocre food: mediocre|nothing special|average
  small portions: portion
  hair in the food: hair
  food that makes ill: sick|poison|rancid|rotten
  overpriced: price|expensive
  overcharged: charg|\bbill|\bfees?\b
  rude staff: rude|attitude|unfriendly|unprofessional
  inattentive service: (bad|poor|terrible|horrible|worst|awful) service|service (was|is) (bad|poor|terrible|horrible|awful)|ignor|inattentive
  long waits: wait(?!er|ress)|slow|minutes|too long|long (line|time)
  wrong orders: wrong|mess\w* up|forg[eo]t
  poor management: manage|owner
  dirty: dirty|filthy|sticky|(not|n't) clean
  smells: smell
  loud: loud|nois
  parking: parking
