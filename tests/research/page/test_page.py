import json
import re
from html.parser import HTMLParser
from xml.etree import ElementTree

import numpy as np
import pytest

from lifesent.compute.parallel import ComputeSettings
from lifesent.corpus.review import SourceReview
from lifesent.corpus.tables import CorpusFolder, write_source
from lifesent.errors import LifesentError
from lifesent.export.html.parts import Cell, Column, Table
from lifesent.knowledge.counts import BayesSettings
from lifesent.knowledge.knowledge_base import KnowledgeBase
from lifesent.knowledge.patterns import PatternSettings
from lifesent.methods.attention import Attention
from lifesent.methods.contract import Method, Task
from lifesent.research.build_layout import BuildLayout
from lifesent.research.jobs.assemble_knowledge import assemble_knowledge
from lifesent.research.jobs.fit_bayes import fit_bayes
from lifesent.research.jobs.mine_patterns import mine_patterns
from lifesent.research.jobs.preprocess import SplitSettings, preprocess
from lifesent.research.page import attention_section, blan_table, overview
from lifesent.research.page.assembly import build_report
from lifesent.research.page.experiment_results import ExperimentResults
from lifesent.research.page.forgetting import domain_courses, transfer_section
from lifesent.research.page.knowledge_section import knowledge_section
from lifesent.research.page.markup import to_latex, to_markdown
from lifesent.research.page.page_settings import ReportSettings
from lifesent.research.page.papers import beside
from lifesent.research.page.published import AMAZON, BLAN_TABLE, SNAP, Score
from lifesent.research.page.storage_section import storage_section
from lifesent.research.page.tsn_tables import tsn_section
from lifesent.research.results.sheets import STORAGE
from lifesent.research.spelling import as_written
from lifesent.storage.file_names import file_stem
from lifesent.text.tokenizer import Tokenizer
from lifesent.text.vectors import WordVectors
from support.made_runs import evaluated, make_corpus, make_run, write_transfer
from tools.browser import find_browser, open_browser

ODD = "<script>_$x$ & |\x07酒店"
FRESH = "BLAN, fresh weights"


class LongWords(Method):
    """Attends positively to long words and negatively to short ones."""

    fit = get_state = set_state = None

    def predict_proba(self, reviews):
        return np.full(len(reviews), 0.75)

    def attention(self, review):
        weights = [np.array([[1 / len(word), len(word)] for word in words]) for words in review.sentences]
        return Attention([w / w.sum(axis=0) for w in weights], np.full((len(weights), 2), 1 / len(weights)))

    lifelong_attention = attention


class Page(HTMLParser):
    def __init__(self, folder):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed((folder / "index.html").read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data

    @property
    def sections(self):
        return [attributes["id"] for tag, attributes in self.tags if tag == "section"]


@pytest.fixture(scope="module")
def experiment(tmp_path_factory):
    root = tmp_path_factory.mktemp("experiment")
    corpus = make_corpus(root / "corpus", ["camera", "mean", ODD], size=400, text="<img src=x> review {}")
    curve = {"budgets": {"labels=0": 0.5}, "seeds": (0, 1), "folds": (0, 1)}
    folders = [
        make_run(root / "lnb-alone", corpus, "lnb", "alone", 1.5, **curve),
        make_run(root / "_lnb $x$ <b>", corpus, "lnb", "knowledge", 0.3, orders=2, **curve),
        make_run(root / "blan", corpus, "blan", "knowledge", 0.8, settings={"hidden": 64}, extra_text=True),
        make_run(root / "few", corpus, "blan", "knowledge", settings={"hidden": 64}, extra_text=True, past_domains=1),
    ]
    (root / "blan" / "models").mkdir()
    return evaluated(corpus, folders)


@pytest.fixture(scope="module")
def report(experiment, tmp_path_factory):
    root = tmp_path_factory.mktemp("report")
    timed = {"name": ODD, "reviews_per_second": 900, "accuracy": 90, "f1_negative": 70.5, "note": "ignored"}
    (root / "speed.json").write_text(json.dumps({"speed_and_accuracy": [timed]}))
    knowledge = KnowledgeBase().learn([review for _, review in experiment[2].reviews(ODD)][:-1])
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(attention_section.table, "load", lambda folder: LongWords(None))
        build_report("amazon20", *experiment, ReportSettings(speed=str(root / "speed.json")), root / "out", knowledge)
    return root / "out"


def test_the_page_has_every_section_and_needs_no_network(report):
    page = Page(report)
    shown = (
        "results methods comparisons transfer blan ablations gains curves reliability speed knowledge attention corpus"
    )
    assert page.sections == shown.split()
    ids = [attributes["id"] for _, attributes in page.tags if "id" in attributes]
    assert len(ids) == len(set(ids))
    for tag, attributes in page.tags:
        for address in (value for key, value in attributes.items() if key in ("src", "href", "xlink:href")):
            linked = tag == "a" and (report / address).is_file()
            assert linked or address.startswith("data:") or address.removeprefix("#") in ids


def test_names_and_reviews_stay_text(report):
    page = Page(report)
    assert {"script", "img", "b"}.isdisjoint(tag for tag, _ in page.tags)
    assert all(text in page.text for text in (ODD.replace("\x07", " "), "<img src=x> review"))
    drawn = {file.stem: "".join(ElementTree.parse(file).getroot().itertext()) for file in report.glob("images/*.svg")}
    assert "_lnb $x$ <b>" in drawn["curves-labels"]
    assert "酒店" in drawn["speed"]
    assert page.text.count("A mistake.") == 2
    assert "heavy" in drawn["blan-figure-2"]


@pytest.mark.skipif(not find_browser(), reason="neither Chromium nor Chrome is on PATH")
@pytest.mark.xdist_group("browser")
def test_a_phone_shows_the_scores_without_scrolling_sideways(report):
    with open_browser() as browser, browser.new_page(viewport={"width": 390, "height": 800}) as page:
        page.goto((report / "index.html").as_uri())
        page.evaluate("document.querySelectorAll('details').forEach(one => one.open = true)")
        too_wide = page.locator("html, .scroll").evaluate_all(
            "all => all.filter(e => e.scrollWidth > e.clientWidth).map(e => e.querySelector('table').id)"
        )
        assert too_wide == []
        assert page.locator("#table-results th[scope=col]:visible").nth(1).inner_text().startswith("F1 negative")
        # A shared heading stands over its own columns, though others are hidden.
        heading = page.locator("#table-blan-table-3 th.group:visible").last.bounding_box()
        column = page.locator("#table-blan-table-3 th[scope=col]:visible").nth(-2).bounding_box()
        assert heading["x"] == pytest.approx(column["x"])
        assert page.locator(".drawing:visible").count() == page.locator(".drawing.narrow").count() > 0


def test_each_domain_has_its_own_course(tmp_path):
    corpus = make_corpus(tmp_path / "corpus", ["a", "b"])
    run = make_run(tmp_path / "lnb", corpus, "lnb", "knowledge")
    write_transfer(run, [[[50, 50], [80, 40], [60, 90]], [[10, 10], [10, 10], [10, 10]]])
    courses = domain_courses(ExperimentResults("shop", *evaluated(corpus, [run])[:2]))
    assert courses == {"0": {"lnb": (1, [80, 60])}, "1": {"lnb": (2, [40, 90])}}


def test_a_last_model_shows_what_it_stores_and_stays_out_of_the_papers_table(tmp_path):
    corpus = make_corpus(tmp_path / "corpus")
    folders = [make_run(tmp_path / name, corpus, name, "knowledge", seeds=(3, 1), orders=1) for name in ("lnb", "srk")]
    metrics, runs, _ = evaluated(corpus, folders)
    assert blan_table.blan_section(ExperimentResults("amazon20", metrics, runs))
    stored = {"run": "srk", "total_bytes": 2_500_000, "reviews": 1200, "reads_domain": "yes"}
    STORAGE.write(metrics, [stored | {"f1_negative_without_domain": 40.0}])
    findings = ExperimentResults("amazon20", metrics, runs)
    saved = np.mean([row["f1_negative"] for row in findings.scores if (row["run"], row["seed"]) == ("srk", 3)])
    (row,) = storage_section(findings).parts[0].rows
    assert [cell.text for cell in row] == ["srk", "2.50", "1,200", "yes", f"{saved:.2f}", "40.00"]
    assert [row[-1].text for row in transfer_section(findings).parts[0].rows] == ["", "2.50"]
    assert blan_table.blan_section(findings) is None


def test_a_low_accuracy_is_marked_though_the_f1_is_above_the_papers():
    cells = beside({"accuracy": 74.6, "f1": 49.6, "extra_text": "no"}, "f1", Score(85.4, 45.2), mark=True)
    assert [cell.text for cell in cells] == ["† 74.60", "85.40", "49.60", "45.20"]


def test_negative_transfer_and_ablations_are_spelled_out(report):
    gains = (report / "tables/gains-knowledge.md").read_text(encoding="utf-8")
    assert gains.count("↓ −") == 3
    assert "| Domains that lose | 3 |" in gains
    (ablation,) = report.glob("tables/ablation-*.md")
    assert r"| few | past\_domains: 1 |" in ablation.read_text(encoding="utf-8")


def table_3(name, experiment):
    table = blan_table.blan_section(ExperimentResults(name, *experiment[:2])).parts[0]
    return {row[0].text: [cell.text for cell in row[1:]] for row in table.rows}, " ".join(table.notes)


def test_table_3_marks_shortfalls_sizes_and_extra_text_and_has_no_row_that_was_not_run(experiment):
    rows, notes = table_3("amazon20", experiment)
    assert list(rows) == ["LNB", FRESH]
    assert rows[FRESH][2:7] == ["–", "88.66", "–", "60.78", ""]
    assert ["†" in rows["LNB"][column] for column in (4, 9)] == [False, True]
    assert (rows[FRESH][1], "‡" in rows[FRESH][9], rows[FRESH][10]) == ("64", True, "74.78")
    assert all(note in notes for note in ("More than 5 points below", "unlabelled or augmented"))


def test_table_3_says_how_far_each_corpus_can_be_compared(experiment):
    rows, notes = table_3("dsc24-skewed", experiment)
    assert (rows[FRESH][10], "stand-in for SNAP(24)" in notes) == ("69.66", True)
    rows, notes = table_3("starter", experiment)
    assert ("†" in str(rows), "supports no claim" in notes) == (False, True)
    rows, _ = table_3("my-shop", experiment)
    assert (list(rows), "74.78" in str(rows)) == (["LNB", FRESH], False)


def test_table_3_shows_both_readings_and_carried_runs_meet_their_controls(tmp_path):
    corpus = make_corpus(tmp_path / "corpus")
    names = ["nblan-carried", "blan-log-carried", "blan-carried", "blan-knowledge"]
    folders = [make_run(tmp_path / name, corpus, name.partition("-")[0], "knowledge") for name in names]
    experiment = evaluated(corpus, folders)
    findings = ExperimentResults("amazon20", *experiment[:2])
    rows, notes = table_3("amazon20", experiment)
    for title, run, published in (
        (FRESH, "blan-knowledge", "74.78"),
        ("BLAN, carried weights", "blan-carried", "74.78"),
        ("nBLAN, carried weights (control)", "nblan-carried", ""),
    ):
        assert rows[title][9].endswith(f"{findings.means[run]['f1_negative']:.2f}")
        assert rows[title][10] == published
    assert "does not say how" in notes
    assert {(row["run"], row["baseline"]) for row in findings.comparisons} == {
        ("blan-carried", "nblan-carried"),
        ("blan-carried", "blan-knowledge"),
        ("blan-log-carried", "blan-carried"),
        ("blan-log-carried", "nblan-carried"),
    }


def test_tsn_is_shown_beside_its_teacher_on_any_corpus(tmp_path):
    corpus = make_corpus(tmp_path / "corpus")
    folders = [make_run(tmp_path / method, corpus, method, "pooled") for method in ("nb-chi2", "rnn", "tsn")]
    findings = ExperimentResults("my-shop", *evaluated(corpus, folders)[:2])
    scores, pairs = tsn_section(findings).parts
    f1s = [f"{findings.means[folder.name]['f1_negative']:.2f}" for folder in folders]
    assert [cell.text for cell in scores.rows[0][2::3]] == f1s
    assert [row[1].text for row in pairs.rows] == ["nb-chi2", "rnn"]


def test_the_knowledge_base_is_shown_as_words_and_not_stems(tmp_path):
    own_faults = {"phones": "batteries", "tents": "leaking", "novels": "boring"}
    texts = [
        (domain, text, label)
        for domain, fault in own_faults.items()
        for text, label in [("Amazing, it is.", 1), (f"Terrible, it is {fault}.", 0)] * 10
    ]
    source, corpus = CorpusFolder(tmp_path / "source"), CorpusFolder(tmp_path / "prepared")
    write_source(
        (SourceReview(domain, row, f"{text} {row}", label) for row, (domain, text, label) in enumerate(texts)), source
    )
    stemmer = Tokenizer(normalise="stem")
    preprocess(source, corpus, stemmer, SplitSettings(), ComputeSettings())
    reviews = [review for domain in corpus.domains for _, review in corpus.reviews(domain)]
    knowledge = KnowledgeBase().learn(reviews)
    assert {"amaz", "terribl", "batteri"} <= set(knowledge.vocabulary.words)
    general, specific = knowledge_section(knowledge, corpus, stemmer).parts
    assert (general.rows[0][0].text, general.rows[0][3].text) == ("amazing", "terrible")
    assert {row[0].text: row[2].text for row in specific.rows} == own_faults
    assert as_written(reviews[0], stemmer)[0][:5] == ["amazing", ",", "it", "is", "."]
    layout = BuildLayout(tmp_path)
    fit_bayes(layout, [0], BayesSettings(), ComputeSettings())
    mine_patterns(layout, [0], PatternSettings())
    assemble_knowledge(layout, [0], stemmer)
    listed = set(re.findall(r"\w+", (layout.knowledge(0) / "words.md").read_text(encoding="utf-8")))
    assert {"amazing", "terrible", "batteries"} <= listed and listed.isdisjoint({"amaz", "terribl", "batteri"})


def test_the_published_table_is_the_papers(shared):
    if not (paper := shared / "papers" / "blan.txt").is_file():
        pytest.skip("the paper's text is not beside LIFESENT_MIRROR")
    lines = paper.read_text(encoding="utf-8").splitlines()
    for row in BLAN_TABLE.values():
        scores = (row.score(corpus, lifelong=lifelong) for lifelong in (False, True) for corpus in (AMAZON, SNAP))
        assert "\t".join([row.title, *(f"{figure:.2f}" for score in scores for figure in score)]) in lines


def test_tsn_is_scored_on_the_positive_class_and_empty_sections_are_left_out(tmp_path):
    corpus = make_corpus(tmp_path / "corpus", ["Hotel", "Food"])
    curve = {"budgets": {"share=0.25": 0.6}, "seeds": (0, 1)}
    metrics, runs, _ = evaluated(corpus, [make_run(tmp_path / m, corpus, m, "alone", **curve) for m in ("rnn", "tsn")])
    build_report("chinese3", metrics, runs, corpus, ReportSettings(), tmp_path / "out")
    page = Page(tmp_path / "out")
    assert page.sections == ["results", "methods", "comparisons", "tsn", "curves", "reliability", "corpus"]
    assert all(text in page.text for text in ("TSN's Figure III", "stand-ins", "25%"))
    ours = ExperimentResults("chinese3", metrics, runs).results["tsn", "Hotel"]["f1_positive"]
    lines = (tmp_path / "out/tables/tsn-table-3.md").read_text(encoding="utf-8")
    assert re.search(rf"Hotel \| – \| 63.10 .* 87.00 \| \D*{ours:.2f}\D* \| 87.52 \|", lines)


def attention(experiment, tmp_path):
    return attention_section.attention_section(
        ExperimentResults("amazon20", *experiment[:2]), experiment[2], ReportSettings(), tmp_path
    )


def test_attention_shows_the_camera_review_then_right_and_wrong_test_reviews(experiment, tmp_path, monkeypatch):
    opened = []
    monkeypatch.setattr(attention_section.table, "load", lambda folder: opened.append(folder.name) or LongWords(None))
    camera, *tested = attention(experiment, tmp_path).parts
    assert opened[0] == file_stem("camera")
    assert {file_stem(example.title.rpartition(",")[0]) for example in tested} <= set(opened)
    strongest = {side: max(sentences[2].words, key=lambda word: word[1])[0] for side, sentences in camera.final.items()}
    assert strongest == {"positive": "recommend", "negative": "."}
    assert [example.mistake for example in tested] == [False, True, False, True]
    assert tested[1].outcome.startswith("labelled negative, predicted positive")
    assert all(int(example.text.split()[-1]) % 10 == 0 for example in tested)


def test_the_papers_example_is_marked_when_it_is_called_negative(experiment, tmp_path, monkeypatch):
    monkeypatch.setattr(attention_section.table, "load", lambda folder: LongWords(None))
    assert not attention(experiment, tmp_path).parts[0].mistake
    monkeypatch.setattr(LongWords, "predict_proba", lambda self, reviews: np.full(len(reviews), 0.1))
    assert attention(experiment, tmp_path).parts[0].mistake


def test_a_saved_blan_model_is_shown(tmp_path):
    corpus = make_corpus(tmp_path / "corpus", ["camera"], size=60, text="it works good . review {} .")
    run = make_run(tmp_path / "blan", corpus, "blan", "pooled")
    reviews = [review for tenth, review in corpus.reviews("camera") if tenth > 1]
    task = Task(reviews, vectors=WordVectors(["good"], np.ones((1, 4))))
    attention_section.table.create("blan", {"hidden": 4, "epochs": 1}).fit(task).save(run / "models" / "pooled")
    examples = attention(evaluated(corpus, [run]), tmp_path).parts
    assert [len(sentence.words) for sentence in examples[0].final["negative"]] == [7, 8, 4]
    for sentences in (
        side for example in examples for view in (example.final, example.lifelong) for side in view.values()
    ):
        assert sum(sentence.weight for sentence in sentences) == pytest.approx(1, abs=1e-5)
        assert sum(weight for _, weight, _ in sentences[0].words) == pytest.approx(1, abs=1e-5)


def test_missing_wordnet_costs_only_the_camera_review(experiment, tmp_path, monkeypatch):
    def refuse(tokenizer, text):
        raise LifesentError("WordNet is missing.")

    monkeypatch.setattr(attention_section.table, "load", lambda folder: LongWords(None))
    monkeypatch.setattr(Tokenizer, "split", refuse)
    section = attention(experiment, tmp_path)
    assert section.introduction.endswith("camera review is not shown: WordNet is missing.")
    assert len(section.parts) == 4


@pytest.mark.parametrize("content", ["[]", "{", '{"speed_and_accuracy": [{"name": "a", "reviews_per_second": 0}]}'])
def test_a_bad_speed_file_is_named(tmp_path, content):
    (tmp_path / "speed.json").write_text(content)
    with pytest.raises(LifesentError, match=r"speed\.json"):
        overview.speed_section(str(tmp_path / "speed.json"))


def test_markdown_and_latex_escape_names():
    columns = [Column("Name", numeric=False), Column("F1", "Ours"), Column("Acc.", "Ours")]
    table = Table("t", "50% off", columns, [[Cell("[a_b] & \\input{x}|\n<i>"), Cell("† −1", "bad"), Cell("")]])
    assert to_markdown(table).splitlines()[2:] == [
        "| Name | Ours: F1 | Ours: Acc. |",
        "| :--- | ---: | ---: |",
        r"| \[a\_b\] \& \\input{x}\| \<i\> | **† −1** |  |",
    ]
    latex = to_latex(table).splitlines()
    assert r"\caption{50\% off}" in latex
    assert r"\multicolumn{1}{c}{} & \multicolumn{2}{c}{Ours} \\" in latex
    name = r"{[}a\_b{]} \& \textbackslash{}input\{x\}\textbar{} \textless{}i\textgreater{}"
    assert name + r" & \textbf{\dag{} $-$1} &  \\" in latex
