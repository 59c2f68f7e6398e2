"""What a column's name says about it."""

import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache
from typing import Literal

from lifesent.reading.options import NPS

Side = Literal["liked", "disliked"]

_OF_REVIEW = r"(customer|user|product|verified|raw|full|original)?(reviews?)?"
_TEXT = (
    rf"{_OF_REVIEW}(reviews?|text|body|contents?|comments?|feedback|message|sentence|opinion|verbatim|commenttext)"
    r"|texte|texto|testo|tekst|avis|commentaire|comentario|commento|kommentar|resena|recensione|rezension"
    r"|selftext|bewertungstext|评论内容|评价内容|评论|评价|内容|文本|短评"
)
_TITLE = r"(reviews?|comment)?(title|headline|heading|summary|subject)|titel|titre|titulo|titolo|(评论|评价)?标题"
_RATING = (
    rf"{_OF_REVIEW}(overall|(overall|star)?(ratings?|score)|stars?|rate)(value|(outof|1to|0to|1|0)(4|5|10|100))?"
    r"|note|nota|sterne|bewertung|etoiles|estrellas|puntuacion|valoracion|calificacion|voto|得分|评分|星级|打分"
)
_LABEL = (
    r"(review|true|gold)?(labels?|sentiment|polarity|class)(label|value|class)?|target|liked|(is)?positive|标签|情感"
)
_OVERALL = r"imrating|(rating|score)overall|bubbles|bubblerating"
"""The App Store's, Glassdoor's and TripAdvisor's names for the rating of the whole."""
_STATED_SCALES = {
    r"\b(nps|net ?promoter|likelihood ?to ?recommend|ltr)(score)?\b": NPS,
    r"\bim rating\b": "1-5",  # The App Store
    r"\breviewer ?score\b": "1-10",  # Booking.com
}
_RECOMMENDATION = (
    r"(reviews?|user|is)?(would|do|does)?(you)?recommend(s|ed|ation)?(us|this|it|product|ind|to\w*)*|(thumbs|voted)up"
)
_DATE = (
    r"(unix)?(review|comment)?(submit|submission|submitted|created?|creation|published|posted|recorded|start)?"
    r"(date|time|timestamp|datetime|dateandtime|at|on)(created|published|posted|submitted|ofreview)?"
    r"|(review)?(created|published|posted|submitted|updated)|lastmodifiedseconds|datum|fecha|日期|时间|评论时间|评价时间"
)
_IDS = (
    r"(reviews?|comment|feedback|response|recommendation|rating)(id|uuid)|评论id",
    r"(unique)?(id|uuid|guid)",
    r"(reviews?|comment)(link|url)|permalink",
    r"link|url",
)
_WRITER = r"(reviews?)?(author|reviewer|user|customer|consumer|buyer|guest|member|profile|respondent)"
_AUTHORS = (
    rf"{_WRITER}((user|display|screen|full|nick)?name)?|(nick|display|screen|full)name|autor|auteur|用户名?|姓名|昵称",
    rf"({_WRITER})?(first|last|sur)name",
    "name|nom|nombre",
)
_QUESTION = r"(survey)?(question|prompt)(text|title)?|frage|pregunta|问题"
_ANSWER = r"(survey|open|openended|text|freetext)?(answers?|responses?)(text|value)?|antwort|reponse|respuesta|回答"
_DOMAINS = (
    "domain|领域",
    "(product|main)?category|cat|类别|分类|品类",
    "producttype",
    "app(name)?|packagename",
    "filedomain",
)

_LIKED = {"pro", "pros", "like", "likes", "liked", "positive", "positives", "advantages", "strengths", "best"}
_LIKED |= {"plus", "good", "well", "vorteile", "avantages", "ventajas", "love", "优点"}
_DISLIKED = {"con", "cons", "dislike", "dislikes", "disliked", "negative", "negatives", "disadvantages", "drawbacks"}
_DISLIKED |= {"weaknesses", "worst", "least", "minus", "bad", "improve", "improved", "better"}
_DISLIKED |= {"hate", "nachteile", "inconvenients", "contras", "缺点"}
_ABOUT_TEXT = {"review", "reviews", "text", "comment", "comments", "feedback", "user", "most", "points", "label", "the"}

_WRAPPERS = {"label", "value", "$", "#text", "_"}
"""Keys under which feeds made from XML put an element's own value."""
_OTHERS_WORDS = {"reply", "replies", "response", "answer", "developer", "owner", "antwort", "reponse", "respuesta"}
_SUBJECTS = {"product", "app", "item", "business", "hotel", "place", "seller", "parent"}
_NEVER_TEXT = _OTHERS_WORDS | {"title", "headline", "summary", "subject", "titel", "titre", "titulo"}
_NEVER_TEXT |= {"url", "urls", "link", "product", "parent"}
_RATES = {"rating", "rate", "rated", "star", "stars", "nps", "csat"}
_SCORERS = {"overall", "review", "reviewer", "user", "customer", "guest", "satisfaction", "given"}
_NOT_ONE_RATING = {"count", "counts", "number", "num", "n", "total", "average", "avg", "mean", "id", "group", "max"}
_NOT_ONE_RATING |= {"helpful", "helpfulness", "vote", "votes", "weighted", "predicted", "age", "content", "best"}
_FROM_A_MODEL = {"predicted", "prediction", "pred", "model", "lifesent", "vader", "textblob"}

_WRITTEN_AT = {"review", "reviewed", "comment", "feedback", "post", "posted", "created", "published", "submitted"}
_TIME = {"date", "time", "timestamp", "datetime", "created", "published", "posted", "submitted", "utc", "when", "at"}
_OTHER_DAYS = {"birth", "birthday", "birthdate", "dob", "born", "joined", "since", "registered", "version", "release"}
_OTHER_DAYS |= {"scraped", "crawled", "exported", "expires", "id", "number", "phone", "code"}

_PERSON = {"user", "author", "reviewer", "customer", "consumer", "buyer", "client", "member", "profile", "contact"}
_PERSON |= {"guest", "patient", "respondent"}
_CONTACT = {"email", "mail", "phone", "telephone", "mobile", "address", "ip", "street", "postcode", "postal", "zip"}
_CONTACT |= {"zipcode", "location", "city", "nickname", "surname", "avatar", "adresse", "nom", "nombre", "kunde"}
_CONTACT |= {"birth", "birthday", "birthdate", "dob"}
_OF_PEOPLE_OR_THINGS = {"name", "nom", "nombre", "location", "city", "address", "adresse", "id", "number"}
_IDENTITY = {"name", "id", "uid", "uuid", "guid", "handle", "login", "account", "url", "link", "image", "number"}
_THING = {"product", "app", "package", "item", "category", "domain", "brand", "business", "hotel", "shop", "store"}
_THING |= {"department", "division", "class", "version", "company", "restaurant", "branch", "game", "course"}
_SETTING = {"asin", "sku", "country", "language", "platform", "device", "source", "channel", "marketplace", "os"}
_RUN_TOGETHER = (
    rf"({'|'.join(sorted(_PERSON))}|first|last|full|display|screen|order|review|ip|email)(name|id|address|email)"
)
_ASKS_WHO = r"\byour (\w+ )?(name|e ?mail|address|(tele)?phone number)\b"


def words(name: str) -> list[str]:
    """The words of a column's name: `reviewerID`, `Reviewer Id` and `reviewer_id` give ["reviewer", "id"]."""
    if not name.isascii():
        name = "".join(part for part in unicodedata.normalize("NFKD", name) if not unicodedata.combining(part))
    return re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).casefold())


@lru_cache(maxsize=1 << 15)
def _squashed(name: str) -> str:
    # A repeated header has been given a suffix, and a remark in brackets does not change what a column is.
    return "".join(words(re.sub(r"_\d$|\(.*\)", "", name[:80])))


def _matcher(pattern: str) -> Callable[[str], bool]:
    return lambda name: re.fullmatch(pattern, _squashed(name)) is not None


def _has_any(*wanted: str) -> Callable[[str], bool]:
    return lambda name: not set(wanted).isdisjoint(words(name))


is_text = _matcher(_TEXT)
is_title = _matcher(_TITLE)
is_rating = _matcher(_RATING)
is_label = _matcher(_LABEL)
is_recommendation = _matcher(_RECOMMENDATION)
is_date = _matcher(_DATE)
_is_a_sites_name = _matcher(
    rf"pros|cons|{_OVERALL}|(nps|netpromoter|likelihoodtorecommend|ltr|reviewer(?=score))(score)?"
    r"|(is)?recommend(ed|ation)?(ind)?|votedup"
)
holds_questions = _matcher(_QUESTION)
holds_answers = _matcher(_ANSWER)
counts_stars = _has_any("star", "stars", "overall", "sterne", "etoiles", "estrellas", "星级")
_says_written = _has_any(*_WRITTEN_AT)
mentions_time = _has_any(*_TIME)
DOMAIN_TESTS = [_matcher(pattern) for pattern in _DOMAINS]
ID_TESTS = [_matcher(pattern) for pattern in _IDS]
AUTHOR_TESTS = [_matcher(pattern) for pattern in _AUTHORS]
"""All three are in order of preference."""


def is_known(name: str) -> bool:
    """Whether a name alone shows that its row is a header."""
    return any(test(name) for test in (is_text, is_rating, is_label, _is_a_sites_name, *DOMAIN_TESTS))


def has_role(name: str) -> bool:
    return is_known(name) or is_title(name) or is_date(name) or is_recommendation(name)


def applies(test: Callable[[str], bool], column: str) -> bool:
    """Whether a test holds for a column, or for the end of a nested one: `attributes.body`, but not `reply.body`."""
    keys = [key.rpartition(":")[2] for key in column.split(".")]
    if len(keys) > 1 and keys[-1] in _WRAPPERS:
        keys.pop()
    for start in range(min(len(keys), 8)):
        if test(".".join(keys[start:])):
            return not _belongs_elsewhere(keys[:start])
    return False


def _belongs_elsewhere(keys: list[str]) -> bool:
    """Whether what lies under these keys is about the product or the writer, or is someone's reply."""
    for key in keys:
        parts = set(words(key))
        if parts & _OTHERS_WORDS or (parts & (_SUBJECTS | _PERSON) and not is_text(key)):
            return True
    return False


def is_question(name: str) -> bool:
    """Whether a name is worded as a survey words it."""
    asks = re.match(r"\W*(q?\d+\W+)?(please|tell|describe|share|how|what|why) \w+ \w+", name, re.IGNORECASE)
    return asks is not None or (name.rstrip(" *").endswith(("?", "？")) and len(name) > 6)


def side_of(name: str) -> Side | None:
    """Whether a column is for what the reviewer liked, or for what they did not."""
    phrase = " ".join(words(name))
    phrase = re.sub(r"\b(would|d) (you )?like\b", "", phrase)
    phrase = re.sub(r"\b(not|t) (you )?like\b", "dislike", phrase)
    parts = set(phrase.split())
    if not is_question(name) and not parts <= _LIKED | _DISLIKED | _ABOUT_TEXT:
        return None
    return "disliked" if parts & _DISLIKED else "liked" if parts & _LIKED else None


def may_be_rating(name: str) -> bool:
    """Whether a name hints at a rating, as do `im:rating.label`, `NPS_Score` and "How would you rate us?"."""
    parts = set(words(name))
    if is_question(name):
        return bool(parts & (_RATES | {"score", "satisfied"})) or asks_to_recommend(name)
    if parts & {"star", "stars"} and parts <= {"n", "num", "number", "of", "star", "stars"}:
        return True
    if parts & _NOT_ONE_RATING or _belongs_elsewhere(name.split(".")[:-1]):
        return False
    if applies(is_rating, name) or is_overall(name) or stated_scale(name):
        return True
    # A `rate` or a `score` by another name is more often of exchange or of credit, and a hotel has stars of its own.
    about_review = parts & (_RATES - {"rate"}) or ("score" in parts and parts & _SCORERS)
    return bool(about_review) and not parts & _SUBJECTS


def is_surely_rating(name: str) -> bool:
    """A `score` or a `rate` may be of something else."""
    return "rating" in _squashed(name) or counts_stars(name)


def is_derived(name: str) -> bool:
    """Whether a column is a count, an average or a model's guess, however well it follows the texts."""
    return not is_question(name) and not (_NOT_ONE_RATING | _FROM_A_MODEL).isdisjoint(words(name))


def may_date_the_review(name: str) -> bool:
    """False for the day of a reply, a birth or a download, and for versions and ids, which can look like dates."""
    parts = set(words(name))
    is_anothers = parts & (_OTHERS_WORDS - {"response", "answer"}) or _belongs_elsewhere(name.split(".")[:-1])
    return not is_anothers and not parts & _OTHER_DAYS


def date_preference(name: str) -> int:
    """Lowest for a plain name such as `date`, then for the day of writing, then for any other named day."""
    return [applies(is_date, name), _says_written(name), mentions_time(name), True].index(True)


def is_overall(name: str) -> bool:
    """Whether a rating is of the whole, where others are of parts."""
    return "overall" in words(name) or re.fullmatch(_OVERALL, _squashed(name)) is not None


def asks_to_recommend(name: str) -> bool:
    return {"likely", "recommend"} <= set(words(name))


def stated_scale(name: str) -> str | None:
    """The scale that a column of this name always has."""
    phrase = " ".join(words(name))
    return next((scale for pattern, scale in _STATED_SCALES.items() if re.search(pattern, phrase)), None)


def may_hold_text(name: str) -> bool:
    """Whether a column may be the review: not a title, a seller's reply or a personal column."""
    if is_question(name):
        return not re.search(_ASKS_WHO, " ".join(words(name)))
    return _NEVER_TEXT.isdisjoint(words(name)) and not re.search("回复|标题", name) and not is_personal(name)


def is_personal(name: str) -> bool:
    """Whether a column holds a person's name, id, e-mail or address. A product's name or id is not personal."""
    parts = set(words(name))
    if any(re.fullmatch(_RUN_TOGETHER, part) for part in parts):
        return True
    if re.search("用户|姓名|昵称|地址|邮箱|电话|手机号", name):
        return True
    if parts & _THING and not parts & (_PERSON | {"email"}):
        return False
    return bool(parts & (_CONTACT | _IDENTITY)) or bool(
        parts & _PERSON and parts <= _PERSON | {"review"} and not is_text(name)
    )


def names_a_person(name: str) -> bool:
    """Whether a name that `is_personal` could not as well be a hotel's or a shop's, as `name` could."""
    return not _OF_PEOPLE_OR_THINGS.issuperset(words(name))


def names_a_thing(name: str) -> bool:
    """Whether a column is named for what was reviewed, or for where: `Product Name`, `asin`, `country`."""
    parts = words(name)
    is_only_that = (_THING | _SETTING | _OF_PEOPLE_OR_THINGS | {"title", "type", "code", "parent", "handle"}).issuperset
    return not (_THING | _SETTING).isdisjoint(parts) and is_only_that(parts)


def is_code(name: str) -> bool:
    """Whether a name is a survey tool's code for a question, such as `Q2` or `Q5_TEXT`."""
    return re.fullmatch(r"(?i)Q(ID)?\d+([._#]\w+)?", name.strip()) is not None
