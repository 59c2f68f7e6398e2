import pytest

from lifesent.research.page.published import AMAZON, BLAN_TABLE, SNAP


@pytest.mark.parametrize(
    ("corpus", "lifelong", "lead"), [(AMAZON, False, 10.8), (AMAZON, True, 3.7), (SNAP, False, 1.7), (SNAP, True, 2.9)]
)
def test_each_column_has_blan_first_and_above_nblan_by_what_the_docs_quote(corpus, lifelong, lead):
    f1 = {method: row.score(corpus, lifelong=lifelong).f1 for method, row in BLAN_TABLE.items()}
    assert max(f1, key=f1.get) == "blan"
    assert f1["blan"] - f1["nblan"] == pytest.approx(lead, abs=0.05)
