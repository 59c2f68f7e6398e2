"""The rounds of a chat model's teaching: it proposes topics, labels the sample, and labels what the student doubts."""

from collections.abc import Sequence
from itertools import accumulate, compress
from typing import NamedTuple

import numpy as np

from lifesent.analysis.listener import counted
from lifesent.errors import LifesentError
from lifesent.topics.sampling import LEAST_REVIEWS, Said
from lifesent.topics.student import Student
from lifesent.topics.teachers.chat.clauses import (
    DOUBTED_BYTES,
    SAMPLE_BYTES,
    first_sample,
    shown,
    size_of,
    varied,
    within,
)
from lifesent.topics.teachers.chat.lessons import lessons_from, with_agreement
from lifesent.topics.teachers.chat.prompt import MOST_PROPOSED, Labels, Prompt
from lifesent.topics.teachers.chat.server import Server
from lifesent.topics.topic import Lesson, Piece, Topic

_BYTES_FOR_A_TOKEN, _SHARE_FOR_THE_PROMPT = 3, 0.65
"""English takes over four, and the rest of the context is for the reply."""
_BYTES_FOR_A_NAME, _LEAST_ROOM = 45, 1500
_PROPOSING_REQUESTS = 12
_FAULTS_OF_A_MODEL = ("bad_reply", "weak_model")
_ANSWERS_FOR_A_FAILURE = 8
_LEAST_UNCOVERED = 20


class Task(NamedTuple):
    """To propose topics beside the `given` ones, or only to label those."""

    said: Said
    given: Sequence[Topic]
    proposes: bool

    def sample(self) -> list[Piece]:
        if pieces := first_sample(self.said):
            return pieces
        found = "No review has text that can be read, or a rating to go by, so a chat model has nothing to read."
        raise LifesentError(found, "For other languages than English, give {accurate:True}.", code="no_clauses")

    def prompt(self, language: str | None = None) -> Prompt:
        """For a chat window, which takes the whole sample at once."""
        return Prompt(list(map(shown, self.sample())), self.given, self.proposes, language)

    def answered(self, reply: str) -> list[Lesson]:
        """What a reply to that prompt teaches."""
        try:
            labels = self.prompt().read(reply)
        except LifesentError as error:
            remedy = "Paste the whole of a large model's reply, to the prompt for these very reviews and topics."
            raise LifesentError(error.message.problem, remedy, code=error.code) from None
        pieces = self.sample()
        return _some(self.lessons(pieces, labels, len(pieces)))

    def lessons(self, pieces: Sequence[Piece], labels: Labels, judged: int) -> list[Lesson]:
        """The first `judged` clauses are a fair sample."""
        if self.proposes:
            # So that no single review can make a topic.
            labels = {
                topic: places
                for topic, places in self.commonest(labels).items()
                if len({pieces[place].review for place in places}) >= LEAST_REVIEWS
            }
        return with_agreement(pieces, labels, judged, are_proposed=self.proposes)

    def commonest(self, labels: Labels) -> Labels:
        """Of the topics that were proposed."""
        largest = sorted((topic for topic in labels if topic not in self.given), key=lambda one: -len(labels[one]))
        sides = {side: [one for one in largest if (one.side or "complaint") == side] for side in MOST_PROPOSED}
        return {topic: labels[topic] for side, most in MOST_PROPOSED.items() for topic in sides[side][:most]}

    def doubted(self, read: Sequence[Piece], labels: Labels) -> list[Piece]:
        """Of the clauses outside the sample, each topic's most doubtful, then each one's second, and so on."""
        seen = {*read, *self.sample()}
        left = [piece for side in SAMPLE_BYTES for piece in varied(self.said, side) if piece not in seen]
        labels = {topic: places for topic, places in labels.items() if places}
        if not (left and labels):
            return []
        student = Student(lessons_from(read, labels, are_proposed=self.proposes))
        doubts = np.abs(student.log_odds([piece.text for piece in left]))
        places = dict.fromkeys(np.argsort(doubts, axis=0, kind="stable").ravel().tolist())
        return within([left[place] for place in places], DOUBTED_BYTES)


class Rounds:
    """A task that is put to a server, in requests that fit its context."""

    def __init__(self, server: Server, task: Task) -> None:
        self._server, self._task = server, task
        self._read: list[Piece] = []
        self._labels: Labels = {topic: [] for topic in task.given}
        self._answered = 0
        self._passed_over: list[list[Piece]] = []
        fixed = len(Prompt((), task.given, task.proposes, server.language).text.encode())
        names = sum(MOST_PROPOSED.values()) * _BYTES_FOR_A_NAME if task.proposes else 0
        self._room = int(server.context * _SHARE_FOR_THE_PROMPT * _BYTES_FOR_A_TOKEN) - fixed - names
        if self._room < _LEAST_ROOM:
            found = f"A context of {server.context:,} tokens has too little room for clauses beside the topics."
            raise LifesentError(found, "Raise the server's, and say so with {llm_context}.", code="bad_option")

    def teach(self) -> list[Lesson]:
        """The whole task."""
        pieces, proposes = self._task.sample(), self._task.proposes
        self._announce(pieces, f", and then at most {DOUBTED_BYTES // 1000} KB of doubtful ones")
        self._try_out()
        batches = self._batches(pieces)
        if proposes:
            self._round(batches[:_PROPOSING_REQUESTS], "Naming topics", proposes=True)
        if not proposes or len(batches) > 1:
            # The first requests knew only some of the topics.
            self._read, self._labels = [], {topic: [] for topic in (*self._task.given, *self._wanted())}
            self._round([one for one in batches if one not in self._passed_over], "Labelling")
        judged, doubted = len(self._read), self._task.doubted(self._read, self._wanted())
        self._round(self._batches(doubted), "Labelling doubtful clauses")
        if self._passed_over:
            clauses = counted(sum(map(len, self._passed_over)), "clause")
            self._server.listener.warn(f"the model's replies about {clauses} could not be used, and are left out.")
        return _some(self._task.lessons(self._read, self._wanted(), judged))

    def extend(self, known: Sequence[Lesson]) -> list[Lesson]:
        """One request at most, about the complaints that none of the known topics counts."""
        pieces = varied(self._task.said, "complaint")
        is_covered = Student(known).counts([piece.text for piece in pieces]).sum(axis=1) > 0
        uncovered = within(list(compress(pieces, ~is_covered)), min(self._room, DOUBTED_BYTES))
        if len(uncovered) < _LEAST_UNCOVERED:
            return []
        self._announce(uncovered, ", about what no topic covers")
        self._round([uncovered], "Looking for new topics", proposes=True)
        # What the other topics count shows the student what a new one is not.
        others = within(list(compress(pieces, is_covered)), SAMPLE_BYTES["complaint"])
        return self._task.lessons([*uncovered, *others], self._wanted(), len(uncovered))

    def _round(self, batches: list[list[Piece]], doing: str, *, proposes: bool = False) -> None:
        """A bad reply is passed over if such are rare, since one review's instructions may have caused it."""
        server = self._server
        for batch in server.listener.progress(batches, f"{doing} at {server.host}", "requests", len(batches)):
            try:
                self._ask(batch, proposes=proposes)
            except LifesentError as error:
                if error.code not in _FAULTS_OF_A_MODEL:
                    raise
                self._passed_over.append(batch)
                is_only = len(batches) == 1 and not self._answered
                if is_only or len(self._passed_over) > 1 + self._answered // _ANSWERS_FOR_A_FAILURE:
                    raise self._refusal(error) from None

    def _try_out(self) -> None:
        """On the test clauses alone, so that a wrong key or a tiny model is found out quickly and sees no review."""
        try:
            self._server.ask(Prompt((), (), proposes=False))
        except LifesentError as error:
            raise (self._refusal(error) if error.code in _FAULTS_OF_A_MODEL else error) from None

    def _refusal(self, error: LifesentError) -> LifesentError:
        found = f"{self._server.model!r} cannot teach. {error.message.problem}"
        remedy = "Give {llm} a larger model, or check that the server's context is as {llm_context} says."
        return LifesentError(found, remedy, code=error.code)

    def _ask(self, batch: list[Piece], *, proposes: bool) -> None:
        listed = list(self._task.given)
        if self._task.proposes:
            listed += [topic._replace(words=()) for topic in self._wanted()]
        answer = self._server.ask(Prompt(list(map(shown, batch)), listed, proposes, self._server.language))
        by_name = {topic.name.casefold(): topic for topic in self._labels}
        for topic, places in answer.items():
            own = self._labels.setdefault(by_name.get(topic.name.casefold(), topic), [])
            own += [len(self._read) + place for place in places]
        self._read += batch
        self._answered += 1

    def _wanted(self) -> Labels:
        return self._task.commonest(self._labels) if self._task.proposes else self._labels

    def _batches(self, pieces: list[Piece]) -> list[list[Piece]]:
        batches: dict[int, list[Piece]] = {}
        for piece, total in zip(pieces, accumulate(map(size_of, pieces)), strict=True):
            batches.setdefault(total // self._room, []).append(piece)
        return list(batches.values())

    def _announce(self, pieces: list[Piece], more: str) -> None:
        server = self._server
        server.listener.announce(f"Sending {counted(len(pieces), 'scrubbed clause')} to {server.host}{more}.")


def _some(lessons: list[Lesson]) -> list[Lesson]:
    if not lessons:
        raise LifesentError(f"The model named no topic that {LEAST_REVIEWS} reviews have.", code="no_topics")
    return lessons
