"""Replies that give no opinion, such as "Don't know" and "Nothing to add". A model would take them for complaints.

Such a reply speaks only of the answer itself. One word about anything else makes it an opinion: "Nothing works".
"""

import re
from collections.abc import Sequence

import numpy as np

from lifesent.text.hashed_tokens import text_lengths

_LONGEST = 60
_SPEAKER = r"(?:(?:i|we)(?:'m|'ve|'d| am| have| would)? |there(?:'s| is) )?(?:really |honestly )?"
_CANNOT = r"(?:(?:do|can|could|have) ?n[o']?t|can'?t)(?: really)?"
_FURTHER = r"(?: (?:more|else|much|further|other|additional|particular|specific|strong|real))*"
_TO_SAY = r"(?: to (?:say|add|report|mention|share|comment)| (?:that )?(?:comes to mind|i can think of))"
_REMARK = r" (?:comments?|opinions?|thoughts?|suggestions?|remarks?|idea|clue)"
_REPLIES = (
    # A bare answer to a question that the model never sees. Leaving out "no" alone would flatter.
    r"no|nope|nah|yes|yeah|yep|maybe|not (?:really|yet|at (?:this time|the moment))",
    rf"(?:nothing|none){_FURTHER}{_TO_SAY}?",
    rf"no{_FURTHER}{_REMARK}{_TO_SAY}?",
    rf"(?:no|not){_FURTHER}{_TO_SAY}",
    rf"{_CANNOT} (?:have|think of) (?:anything|much|any|an?){_FURTHER}(?:{_REMARK}|{_TO_SAY})",
    rf"{_CANNOT} (?:know(?: what to say)?|say|tell|remember|comment|think of any(?:thing)?{_FURTHER})",
    r"not (?:really |too |quite )?sure|unsure|undecided|idk|dunno",
    r"(?:too (?:early|soon)|hard|prefer not|rather not)(?: to)? (?:say|tell)",
)
_SOFTENER = r"really|yet|so far|(?:for|right) now|at (?:this time|the moment)|in particular|thanks|thank you|sorry"
_REPLY = rf"{_SPEAKER}(?:{'|'.join(_REPLIES)})(?:[ ,.]+(?:{_SOFTENER}))*"
_NON_ANSWER = rf"{_REPLY}(?:[,.] *{_REPLY})?[ .!?…]*"


def non_answers(texts: Sequence[str]) -> list[int]:
    """The places of the texts that give no opinion."""
    short = np.flatnonzero(text_lengths(texts) <= _LONGEST).tolist()
    is_non_answer = re.compile(_NON_ANSWER).fullmatch
    return [place for place in short if is_non_answer(texts[place].lower().replace("’", "'"))]
