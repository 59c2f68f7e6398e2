"""An experiment's page, made from runs that `made_runs.evaluated` has scored, and read without a browser."""

from html.parser import HTMLParser
from pathlib import Path
from tempfile import mkdtemp
from unittest.mock import patch

from lifesent.knowledge.knowledge_base import KnowledgeBase
from lifesent.research.page import attention, build
from lifesent.research.page.experiment_results import ExperimentResults
from lifesent.research.page.settings import ReportSettings
from lifesent.research.results.pairs import EvaluationSettings
from lifesent.text.tokenizer import Tokenizer


class Page(HTMLParser):
    def __init__(self, name, metrics, runs, corpus, tokenizer=None, borrowed=None, **settings):
        super().__init__()
        self.folder, self.results = Path(mkdtemp(dir=metrics.parent)), ExperimentResults(name, metrics, runs, borrowed)
        reviews = [one for domain in corpus.domains for _, one in corpus.reviews(domain)]
        knowledge = KnowledgeBase().learn([one for one in reviews if one.label is not None])
        given = (tokenizer or Tokenizer(), EvaluationSettings(resamples=100), ReportSettings(**settings))
        build.build_report(self.results, corpus, knowledge, *given, self.folder)
        self.tags, self._texts = [], []
        self.feed((self.folder / "index.html").read_text(encoding="utf-8").partition("<body>")[2])

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self._texts.append(data)

    @property
    def text(self):
        return " ".join("".join(self._texts).split())

    @property
    def sections(self):
        return [attributes["id"] for tag, attributes in self.tags if tag == "section"]

    def markdown(self, table):
        return (self.folder / f"tables/{table}.md").read_text(encoding="utf-8")

    def rows(self, table):
        return [line[2:-2].split(" | ") for line in self.markdown(table).splitlines() if line.startswith("|")][2:]


def page_without_plots(*arguments, **settings):
    """Drawing takes nearly all of a page's time."""
    with patch.object(build, "as_svg", return_value=""), patch.object(attention, "as_svg"):
        return Page(*arguments, **settings)
