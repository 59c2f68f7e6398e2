"""Topics by meaning: twins that only an encoder can tell, and the issues of reviews in any language."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from lifesent.scrubbing import scrub
from lifesent.topics.clauses import words_of
from lifesent.topics.matching import UNSPACED, Side, Topic, can_match
from lifesent.topics.meaning import ByMeaning
from lifesent.topics.sampling import Said
from lifesent.topics.space import Space, unit

_TWINS, _TWIN_SUBJECTS = 0.58, 0.45
"""The cosine above which two faults say the same. A subject or a praise may be broader."""
_CLAUSES_A_CLUSTER, _MOST_CLUSTERS = 30, 60
_MEMBER = 0.45
_MOST_VENTING = 0.55
_LONGEST_NAME, _NAMES_TRIED, _FIXED_SHARE = 6, 15, 0.8
_LEAST_LIKENESS_OF_NAME, _CLEAR_OF_VENTING, _COST_OF_A_WORD = 0.5, 0.1, 0.015
_LEAST_MARKING = 0.1
"""Slang that the encoder cannot read lies close together too, but no phrase marks it."""
_EXAMPLES, _LONGEST_EXAMPLE = 5, 120


def without_twins(topics: Sequence[Topic], known: Sequence[Topic], space: Space) -> list[Topic]:
    """Those that no known topic means. Each has the words of its later twins, and its name as an example."""
    topics = [topic._replace(examples=topic.examples or (topic.name,)) for topic in (*known, *topics)]
    centres = ByMeaning(topics, space).centres
    kept = dict(enumerate(known))
    for place, topic in list(enumerate(topics))[len(known) :]:
        twin = max(kept, key=lambda other: centres[other] @ centres[place], default=None)
        if twin is None or centres[twin] @ centres[place] < _likeness_of_twins(topic):
            kept[place] = topic
        elif kept[twin].side in (None, topic.side):
            kept[twin] = kept[twin]._replace(words=tuple(dict.fromkeys(kept[twin].words + topic.words)))
    return list(kept.values())[len(known) :]


def _likeness_of_twins(topic: Topic) -> float:
    return _TWINS if topic.side == "complaint" else _TWIN_SUBJECTS


def most_telling(topics: list[Topic], known: Sequence[Topic], own: Said, others: Said, space: Space) -> list[Topic]:
    """In order of the weight of their clauses, which counts less for a topic that the other side has too."""
    assigner = ByMeaning([*topics, *known], space)
    weights, here, elsewhere = np.zeros((3, len(topics) + len(known)))
    for places, weight in zip(assigner.assign(own.clauses), own.weights, strict=True):
        # Topics come in order of merit, so a clause goes to the first.
        weights[sorted(places)[:1]] += weight
        here[places] += 1 / len(own.clauses)
    for places in assigner.assign(others.clauses):
        elsewhere[places] += 1 / len(others.clauses)
    merits = weights * (here / np.maximum(here + elsewhere, 1e-9)) ** 2
    return [topics[place] for place in np.argsort(-merits[: len(topics)], kind="stable") if merits[place]]


def clustered(side: Side, own: Sequence[str], space: Space, least: int) -> list[Topic]:
    """The groups of clauses that lie close together, and are no venting. The largest come first."""
    from sklearn.cluster import KMeans

    vectors, distinct = space.of(own), len(set(own))
    if distinct < least:
        return []
    count = min(_MOST_CLUSTERS, distinct // 2, max(distinct // _CLAUSES_A_CLUSTER, round(distinct**0.5)))
    centres = unit(KMeans(count, n_init=3, random_state=0).fit(vectors).cluster_centers_)
    likeness = vectors @ centres.T
    nearest = np.where(likeness.max(axis=1) >= _MEMBER, likeness.argmax(axis=1), -1)
    phrases = [set(_phrases(clause)) for clause in own]
    everywhere = Counter(phrase for some in phrases for phrase in some)
    found = []
    for place, centre in enumerate(centres):
        members = np.flatnonzero(nearest == place)
        if len(members) < least or (space.venting @ centre).max() > _MOST_VENTING:
            continue
        here = Counter(phrase for member in members for phrase in phrases[member])
        marking = max((count**2 / everywhere[phrase] for phrase, count in here.items()), default=0) / len(members)
        if marking >= _LEAST_MARKING and (name := _name(here, everywhere, centre, space)):
            central = [own[member] for member in members[np.argsort(-(vectors[members] @ centre), kind="stable")]]
            topic = Topic(name, (f"[{name}]",), name, examples=_examples(central), side=side)
            found.append((len(members), topic))
    found.sort(key=lambda pair: (-pair[0], pair[1].name))
    return list({topic.name: topic for _, topic in reversed(found)}.values())[::-1]


def _phrases(clause: str) -> Iterator[str]:
    """Runs of words that no mark parts, or of characters in a script without spaces."""
    words = words_of(clause, marks=True)
    for start, word in enumerate(words):
        if UNSPACED.search(word):
            yield from (word[at : at + length] for length in range(2, 7) for at in range(len(word) - length + 1))
            continue
        for stop in range(start + 1, min(start + _LONGEST_NAME, len(words)) + 1):
            if not words[stop - 1][0].isalpha():
                break
            yield " ".join(words[start:stop])


def _name(here: Counter[str], everywhere: Counter[str], centre: np.ndarray, space: Space) -> str | None:
    """Of the phrases that a cluster repeats and others lack, the nearest to its centre. None if that is no topic."""
    repeated = {phrase for phrase, count in here.items() if count > 1 and can_match(phrase)}
    # "Thất vọng" is one word, so neither half is a name.
    cut = {part for phrase in repeated for part in _shorter(phrase) if here[phrase] >= _FIXED_SHARE * here[part]}
    order = sorted(repeated - cut, key=lambda one: (-(here[one] ** 2) / everywhere[one] * len(one) ** 0.5, one))
    if not (tried := order[:_NAMES_TRIED]):
        return None
    vectors = space.of(tried)
    likeness = vectors @ centre
    best = int(np.argmax(likeness - _COST_OF_A_WORD * np.char.count(tried, " ")))
    is_clear = likeness[best] >= max(_LEAST_LIKENESS_OF_NAME, (space.venting @ vectors[best]).max() + _CLEAR_OF_VENTING)
    return tried[best] if is_clear else None


def _shorter(phrase: str) -> tuple[str, str]:
    """Without its first word, and without its last."""
    if " " not in phrase and UNSPACED.search(phrase):
        return phrase[1:], phrase[:-1]
    return phrase.partition(" ")[2], phrase.rpartition(" ")[0]


def _examples(central: Sequence[str]) -> tuple[str, ...]:
    """They go into a saved list, so the report's rule on addresses and telephone numbers holds for them."""
    short = (" ".join(clause.split()) for clause in central if len(clause) <= _LONGEST_EXAMPLE and can_match(clause))
    return tuple(map(scrub, list(dict.fromkeys(short))[:_EXAMPLES]))
