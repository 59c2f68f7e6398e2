"""The closed classes of English words by which a subject is told from an opinion, and how words inflect."""

import re
from functools import lru_cache


def word_set(text: str) -> frozenset[str]:
    """The words between the spaces."""
    return frozenset(text.split())


DETERMINERS = word_set("the a an my our your their its his her")
OPENERS = DETERMINERS | word_set("no any every this these those")
"""What a noun phrase begins with."""
COPULAS = word_set("is was are were isn't wasn't aren't weren't")
INTENSIFIERS = word_set("very so too pretty quite extremely super really incredibly")
FAILING = word_set("can't cant cannot couldn't unable won't wont keeps keep kept")
"""What comes before a thing that does not work: "can't login", "keeps crashing"."""
TROUBLES = word_set("problem issue error option feature button")
"""Words for a fault, which follow a subject: "login problem"."""
PHRASAL_VERBS = frozenset({"log in", "log out", "sign in", "sign up", "check in", "check out", "set up"})
ACTIONS = PHRASAL_VERBS | word_set("crash freeze lag leak delay")
"""Subjects that are mostly written as verbs."""
CONJUNCTIONS = word_set("and or but because so when if")
PREPOSITIONS = word_set("on out off under over")
"""Those that may begin a fixed phrase: "on hold", "out of stock"."""

FUNCTION_WORDS = (
    OPENERS
    | COPULAS
    | INTENSIFIERS
    | word_set(
        """
        i me mine myself we us you u ur yourself he him she it itself they them that there here who whom whose which
        what when where why how and or but nor if because since as than then though although while unless until till
        whether however also plus of in on at by for from to with without within about above below over under into
        onto out off up down around through across along between among against after before during per via upon near
        be been being am have has had having do does did done doing will would shall should can could may might must
        cannot cant dont didnt doesnt isnt wasnt wont im ive ve ll re id thats
        not never ever always often sometimes just only
        even still yet already again now once twice soon ago away back else etc instead anymore anyway almost maybe
        all some each both either neither other another such same own much many more most less least few several
        enough one two three four five six seven eight nine ten first second third last next nothing something anything
        everything nobody someone anyone everyone none yes yeah please pls plz thank thanks like unable well far rather
        today yesterday tomorrow tonight everywhere anywhere somewhere whatever whenever otherwise despite except
        """
    )
)
OPINIONS = word_set(
    """
    good better best great excellent amazing awesome wonderful fantastic perfect nice fine ok okay lovely beautiful
    gorgeous pretty cute cool fun superb outstanding incredible fabulous brilliant decent solid favorite favourite happy
    glad pleased satisfied impressed love loved liked enjoy enjoyed recommend recommended pleasure plus gem winner wow
    bad worse worst terrible horrible awful poor lousy useless pathetic ridiculous stupid boring annoying disgusting
    nasty mediocre sad unhappy disappointed disappointing disappointment frustrating frustrated frustration hate hated
    dislike disliked suck waste junk trash garbage rubbish crap shit joke shame mess nightmare disaster bummer worth
    downside drawback pro con positive negative fan must hell damn fuck fucking lol
    """
)
VENTING = word_set(
    """
    absurd avoid beware sorry zero scam fraud ripoff gross horrid atrocious unacceptable upset angry regret complain
    care bother uninstall download install return unfortunately sadly absolutely literally totally completely basically
    actually definitely seriously honestly properly interested interesting highly super delicious yummy tasty
    """
)
"""How a reviewer feels, stresses it or hits back, none of which says what is wrong."""
MEASURES = word_set("low high long short hard big large small heavy light weak strong limited")
"""Adjectives that say nothing without their noun, or a "too"."""
FAILURES = word_set("work find see")
"""Vague verbs that do name a fault once they are denied."""
VAGUE = TROUBLES - {"error", "feature", "button"} | word_set(
    """
    thing stuff way lot bit kind sort type part point fact reason idea case matter rest end start beginning middle top
    bottom side half whole couple number amount deal chance need lack use sense difference mind opinion thought word
    time day week month year hour minute min moment night morning evening afternoon past future while today
    people person guy man woman lady friend family wife husband son daughter kid child mom dad boyfriend girlfriend
    world life review star rating complaint experience product item app application game place company business purchase
    restaurant hotel course spot visit stay trip
    one customer user overall new old little big real right sure able different entire
    get got go goes went gone going come came make made take took give gave put see saw seen look say said tell told
    know knew think believe imagine understand want wanted try tried buy bought find found let keep kept feel felt seem
    ask asked help hope wish expect beat stop become bring happen mean continue work working play playing fix getting
    using allow create front inside outside name level
    """
)
"""Words that name nothing in particular, or only the thing under review."""

_NOT_PLURAL = re.compile(r".*(?:ss|us|is|ics|news|series)$|.{1,2}$|gas|yes|was|has|its|ios|lens")
_PLURALS = ((re.compile(r"(?<=..)(?<!ov|ok|wn|th)ies$"), "y"), (re.compile(r"(ss|sh|[^a]ch|x|ato)es$"), r"\1"))
_DOUBLES_ITS_END = re.compile(r"[^aeiou]*[aeiou][bdglmnpt]|.*[^aeiou]el")


@lru_cache(maxsize=1 << 16)
def singular(word: str) -> str:
    """A word's singular form. It is right for regular nouns, and harmless for other words."""
    word = word.removesuffix("'s")
    if not word.endswith("s") or _NOT_PLURAL.fullmatch(word):
        return word
    for ending, replacement in _PLURALS:
        if ending.search(word):
            return ending.sub(replacement, word)
    return word[:-1]


def verb_forms(word: str) -> set[str]:
    """A verb's regular forms, such as "crashed" and "crashing". Some are no words, and so match nothing."""
    if len(word) < 4 and not _DOUBLES_ITS_END.fullmatch(word):
        return set()  # "Feed" is not about a fee.
    stem = word + word[-1] if _DOUBLES_ITS_END.fullmatch(word) else word.removesuffix("e")
    return {f"{stem}ed", f"{stem}ing"}


@lru_cache(maxsize=1 << 16)
def is_function_word(word: str) -> bool:
    """Whether a word, like "the", names no subject. Marks, numbers and contractions count too."""
    stem = word.removesuffix("'s")
    return stem in FUNCTION_WORDS or len(stem) < 2 or not stem[0].isalpha() or "'" in stem
