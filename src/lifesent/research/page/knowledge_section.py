"""The section that shows the knowledge base."""

from functools import partial
from itertools import zip_longest

from lifesent.corpus.tables import CorpusFolder
from lifesent.export.html.parts import Cell, Column, Section, Table
from lifesent.knowledge.knowledge_base import KnowledgeBase
from lifesent.knowledge.word_table import POLARITY_TITLES, Sides, StrongWord, spelled_words, support_needed
from lifesent.research.page.page_parts import count, number
from lifesent.research.spelling import usual_spellings
from lifesent.text.tokenizer import Tokenizer

_GENERAL_SHOWN, _SPECIFIC_SHOWN = 15, 6


def knowledge_section(knowledge: KnowledgeBase, corpus: CorpusFolder, tokenizer: Tokenizer) -> Section:
    spell = partial(usual_spellings, corpus, tokenizer)
    general, specific = spelled_words(knowledge, spell, _GENERAL_SHOWN, _SPECIFIC_SHOWN)
    shared = f"at least {support_needed(knowledge)} of {count(len(knowledge.domains), 'domain')}"
    introduction = (
        "BLAN's knowledge base holds how much likelier each word is in one class than in the other (its ratio), "
        f"counted on the first fold's training reviews. A word is general if it leans the same way in {shared}. Only "
        "general words are passed on to a new domain."
    )
    tables = [_general_table(general), _specific_table(specific)]
    return Section("knowledge", "The words that BLAN keeps from past domains", introduction, tables)


def _general_table(general: Sides) -> Table:
    def cells(strong: StrongWord | None) -> list[Cell]:
        if strong is None:
            return [Cell("")] * 3
        return [Cell(strong.word), Cell(number(strong.ratio, ".1f")), Cell(str(strong.domains), "quiet")]

    rows = [[*cells(positive), *cells(negative)] for positive, negative in zip_longest(*general.values())]
    columns = []
    for side in POLARITY_TITLES.values():
        columns += [Column("Word", side, numeric=False), Column("Ratio", side), Column("Domains", side, optional=True)]
    caption = "The strongest general words. The ratio is the geometric mean over domains."
    return Table("general-words", caption, columns, rows)


def _specific_table(specific: dict[str, Sides]) -> Table:
    rows = [
        [Cell(domain), *(Cell(", ".join(one.word for one in words)) for words in sides.values())]
        for domain, sides in specific.items()
    ]
    columns = [Column(title, numeric=False) for title in ("Domain", *POLARITY_TITLES.values())]
    caption = "Domain-specific words: each domain's strongest that too few of the others share."
    return Table("specific-words", caption, columns, rows)
