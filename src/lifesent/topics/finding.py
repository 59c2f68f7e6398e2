"""A file's topics: those that a user lists, or those found in its own reviews."""

from collections.abc import Callable
from typing import NamedTuple

from lifesent.analysis.scoring import Scorer
from lifesent.reading import Block, ReviewFile
from lifesent.topics.mentioning import main_topics
from lifesent.topics.sampling import Specimens
from lifesent.topics.student import Student
from lifesent.topics.survey import Survey
from lifesent.topics.topic import Topic


class Finder(NamedTuple):
    """Where a file's topics come from."""

    listed: list[Topic] | None = None
    """None to find those that stand out in complaints and in praise."""
    is_saved: bool = False
    """A saved list serves month after month, so what fits none of it is searched. A typed one asks only for itself."""

    def completed(self) -> list[Topic]:
        """The listed topics, each with a subject and with its name among its words. A name alone is its own example."""
        return [
            topic._replace(
                words=topic.words
                if f"[{topic.name}]" in topic.words
                else (*dict.fromkeys((topic.name, *topic.words)),),
                subject=topic.subject or topic.name,
                examples=topic.examples if topic.words else (*dict.fromkeys((topic.name, *topic.examples)),),
            )
            for topic in self.listed or ()
        ]

    def column(self, file: ReviewFile, scorer: Scorer) -> Callable[[Block], list[str | None]]:
        """A function from some rows to their main topics, which are among those of the file's report."""
        # A scorer of its own, or each unreadable row would count twice in the other's warning.
        scorer = Scorer(scorer.model, scorer.domain, scorer.threshold, scorer.listener)

        def draw() -> Specimens:
            specimens = Specimens()
            for batch in scorer.batches(file):
                specimens.add(batch)
            return specimens

        survey = Survey(draw, scorer)
        lessons = survey.teacher.label(self.completed()) if self.listed else survey.topics()
        student, names = Student(lessons), [lesson.topic.name for lesson in lessons]
        return lambda block: [
            None if place is None else names[place] for place in main_topics(student, file.texts(block))
        ]
