import re

import pytest

from tools.doc_tables import pages, refilled


@pytest.mark.parametrize("page", pages(), ids=lambda page: page.name)
def test_tables_match_the_committed_metrics(page):
    assert refilled(page) == page.read_text(encoding="utf-8"), "Run ./run docs."


@pytest.mark.parametrize("page", pages(), ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
