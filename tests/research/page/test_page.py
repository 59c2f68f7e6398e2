import json
import re
from xml.etree import ElementTree

import numpy as np
import pytest

from lifesent.compute.parallel import ComputeSettings
from lifesent.corpus.review import SourceReview
from lifesent.corpus.tables import CorpusFolder, write_source
from lifesent.errors import LifesentError
from lifesent.export.html.parts import Cell, Column, Table
from lifesent.export.html.rendering import new_environment
from lifesent.knowledge.counts import BayesSettings
from lifesent.knowledge.knowledge_base import KnowledgeBase
from lifesent.knowledge.patterns import PatternSettings
from lifesent.methods import table
from lifesent.methods.contract import Method, Task
from lifesent.methods.explanation import Attention
from lifesent.research.build_layout import BuildLayout
from lifesent.research.jobs.knowledge import assemble_knowledge, fit_bayes, mine_patterns
from lifesent.research.jobs.preprocess import SplitSettings, preprocess
from lifesent.research.page.attention import attention_examples
from lifesent.research.page.experiment_results import ExperimentResults
from lifesent.research.page.papers import PUBLISHED, Beside, blan_table
from lifesent.research.page.sections import domain_courses, timed_models
from lifesent.research.page.settings import ReportSettings
from lifesent.research.page.tables import FILTERS
from lifesent.research.results.sheets import STORAGE
from lifesent.research.spelling import as_written
from lifesent.storage.file_names import file_stem
from lifesent.text.tokenizer import Tokenizer
from lifesent.text.vectors import WordVectors
from support.experiment_page import Page, page_without_plots
from support.made_runs import evaluated, make_corpus, make_run, write_transfer
from support.pages import PHONE, serious_faults, unfold, visiting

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
def page(experiment, tmp_path_factory):
    speed = tmp_path_factory.mktemp("speed") / "speed.json"
    timed = {"name": ODD, "reviews_per_second": 900, "accuracy": 90, "f1_negative": 70.5, "note": "ignored"}
    speed.write_text(json.dumps({"speed_and_accuracy": [timed]}))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(table, "load", lambda folder: LongWords(None))
        return Page("amazon20", *experiment, speed=str(speed))


def test_the_page_has_every_section_and_needs_no_network(page):
    shown = (
        "results methods comparisons transfer blan ablations gains curves reliability speed knowledge attention corpus"
    )
    assert page.sections == shown.split()
    ids = [attributes["id"] for _, attributes in page.tags if "id" in attributes]
    assert len(ids) == len(set(ids))
    for tag, attributes in page.tags:
        for address in (value for key, value in attributes.items() if key in ("src", "href", "xlink:href")):
            linked = tag == "a" and (page.folder / address).is_file()
            assert linked or address.startswith("data:") or address.removeprefix("#") in ids


def test_names_and_reviews_stay_text(page):
    assert {"script", "img", "b"}.isdisjoint(tag for tag, _ in page.tags)
    assert all(text in page.text for text in (ODD.replace("\x07", " "), "<img src=x> review"))
    drawn = {
        file.stem: "".join(ElementTree.parse(file).getroot().itertext()) for file in page.folder.glob("images/*.svg")
    }
    assert "_lnb $x$ <b>" in drawn["curves-labels"]
    assert "酒店" in drawn["speed"]
    assert page.text.count("A mistake") == 2
    assert "heavy" in drawn["blan-figure-2"]


@pytest.mark.xdist_group("browser")
def test_a_dark_phone_shows_the_lead_score_and_draws_in_the_pages_colours(page, browser):
    with visiting(browser, (page.folder / "index.html").as_uri(), PHONE, color_scheme="dark") as shown:
        unfold(shown)
        assert shown.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
        lead = shown.locator("#table-results th[scope=col]").nth(1)
        assert lead.inner_text().startswith("F1 negative")
        assert lead.evaluate("cell => cell.getBoundingClientRect().right") < PHONE["width"]
        assert serious_faults(shown) == []
        assert shown.locator(".drawing:visible").count() == shown.locator(".drawing.narrow").count() > 0
        title = shown.locator("#curves .narrow text", has_text="Mean over domains").first
        ink = shown.evaluate("getComputedStyle(document.body).color")
        assert title.evaluate("text => getComputedStyle(text).fill") == ink
    # A file has no stylesheet to take its colours from.
    assert "var(" not in (page.folder / "images/curves-labels.svg").read_text(encoding="utf-8")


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
    assert blan_table(ExperimentResults("amazon20", metrics, runs))
    stored = {"run": "srk", "total_bytes": 2_500_000, "reviews": 1200, "reads_domain": "yes"}
    STORAGE.write(metrics, [stored | {"f1_negative_without_domain": 40.0}])
    page = page_without_plots("amazon20", metrics, runs, corpus)
    saved = np.mean([row["f1_negative"] for row in page.results.scores if (row["run"], row["seed"]) == ("srk", 3)])
    assert page.rows("storage") == [["srk", "2.50", "1,200", "yes", f"{saved:.2f}", "40.00"]]
    assert [row[-1] for row in page.rows("transfer")] == ["", "2.50"]
    assert "blan" not in page.sections


def test_a_low_accuracy_is_marked_though_the_f1_is_above_the_papers():
    assert Beside({"accuracy": 74.6, "f1_negative": 49.6}, [85.4, 45.2]).shortfalls == [True, False]


def test_negative_transfer_and_ablations_are_spelled_out(page):
    gains = page.markdown("gains-knowledge")
    assert gains.count("↓ −") == 3
    assert "| Domains that lose | 3 |" in gains
    (ablation,) = page.folder.glob("tables/ablation-*.md")
    assert r"| few | past\_domains: 1 |" in ablation.read_text(encoding="utf-8")


def table_3(name, experiment):
    page = page_without_plots(name, *experiment, examples=0)
    return {row[0]: [cell.strip("*") for cell in row[1:]] for row in page.rows("blan-table-3")}, page.markdown(
        "blan-table-3"
    )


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
    results = ExperimentResults("amazon20", *experiment[:2])
    rows, notes = table_3("amazon20", experiment)
    for title, run, published in (
        (FRESH, "blan-knowledge", "74.78"),
        ("BLAN, carried weights", "blan-carried", "74.78"),
        ("nBLAN, carried weights (control)", "nblan-carried", ""),
    ):
        assert rows[title][9].endswith(f"{results.means[run]['f1_negative']:.2f}")
        assert rows[title][10] == published
    assert "does not say how" in notes
    assert {(row["run"], row["baseline"]) for row in results.comparisons} == {
        ("blan-carried", "nblan-carried"),
        ("blan-carried", "blan-knowledge"),
        ("blan-log-carried", "blan-carried"),
        ("blan-log-carried", "nblan-carried"),
    }


def test_tsn_is_shown_beside_its_teacher_on_any_corpus(tmp_path):
    corpus = make_corpus(tmp_path / "corpus")
    folders = [make_run(tmp_path / method, corpus, method, "pooled") for method in ("nb-chi2", "rnn", "tsn")]
    page = page_without_plots("my-shop", *evaluated(corpus, folders))
    assert page.rows("tsn")[0][2::3] == [f"{page.results.means[folder.name]['f1_negative']:.2f}" for folder in folders]
    assert [row[1] for row in page.rows("tsn-pairs")] == ["nb-chi2", "rnn"]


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
    run = make_run(tmp_path / "nb", corpus, "nb", "alone")
    page = page_without_plots("shop", *evaluated(corpus, [run]), stemmer)
    assert page.rows("general-words")[0][::3] == ["amazing", "terrible"]
    assert {row[0]: row[2] for row in page.rows("specific-words")} == own_faults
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
    lines = paper.read_text(encoding="utf-8").lower().splitlines()
    amazon, snap = PUBLISHED["blan"].values()
    for method in amazon:
        scores = (corpus[method][half] for half in ("alone", "lifelong") for corpus in (amazon, snap))
        assert "\t".join([method, *(f"{figure:.2f}" for score in scores for figure in score)]) in lines


def test_tsn_is_scored_on_the_positive_class_and_empty_sections_are_left_out(tmp_path):
    corpus = make_corpus(tmp_path / "corpus", ["Hotel", "Food"])
    curve = {"budgets": {"share=0.25": 0.6}, "seeds": (0, 1)}
    metrics, runs, _ = evaluated(corpus, [make_run(tmp_path / m, corpus, m, "alone", **curve) for m in ("rnn", "tsn")])
    page = Page("chinese3", metrics, runs, corpus)
    assert page.sections == ["results", "methods", "comparisons", "tsn", "curves", "reliability", "knowledge", "corpus"]
    assert all(text in page.text for text in ("TSN's Figure III", "stand-ins", "25%"))
    ours = page.results.by_domain["tsn", "Hotel"]["f1_positive"]
    lines = page.markdown("tsn-table-3")
    assert re.search(rf"Hotel \| – \| 63.10 .* 87.00 \| \D*{ours:.2f}\D* \| 87.52 \|", lines)


def attention(experiment, tmp_path):
    return attention_examples(ExperimentResults("amazon20", *experiment[:2]), experiment[2], ReportSettings(), tmp_path)


def test_attention_shows_the_camera_review_then_right_and_wrong_test_reviews(experiment, tmp_path, monkeypatch):
    opened = []
    monkeypatch.setattr(table, "load", lambda folder: opened.append(folder.name) or LongWords(None))
    found = attention(experiment, tmp_path)
    camera, tested = found["camera"], found["tested"]
    assert opened[0] == file_stem("camera")
    assert {file_stem(example.review.domain) for example in tested} <= set(opened)
    strongest = {side: max(sentences[2].words, key=lambda word: word[1])[0] for side, sentences in camera.final.items()}
    assert strongest == {"positive": "recommend", "negative": "."}
    assert [(one.review.label, one.predicted) for one in tested] == [(0, 0), (0, 1), (1, 1), (1, 0)]
    assert all(example.review.row % 10 == 0 for example in tested)


@pytest.mark.parametrize(("p_positive", "mistakes"), [(0.9, 0), (0.1, 1)])
def test_the_papers_example_is_marked_when_it_is_called_negative(experiment, monkeypatch, p_positive, mistakes):
    monkeypatch.setattr(table, "load", lambda folder: LongWords(None))
    monkeypatch.setattr(LongWords, "predict_proba", lambda self, reviews: np.full(len(reviews), p_positive))
    assert page_without_plots("shop", *experiment, examples=0).text.count("A mistake") == mistakes


def test_a_saved_blan_model_is_shown(tmp_path):
    corpus = make_corpus(tmp_path / "corpus", ["camera"], size=60, text="it works good . review {} .")
    run = make_run(tmp_path / "blan", corpus, "blan", "pooled")
    reviews = [review for tenth, review in corpus.reviews("camera") if tenth > 1]
    task = Task(reviews, vectors=WordVectors(["good"], np.ones((1, 4))))
    table.create("blan", {"hidden": 4, "epochs": 1}).fit(task).save(run / "models" / "pooled")
    found = attention(evaluated(corpus, [run]), tmp_path)
    examples = [found["camera"], *found["tested"]]
    assert [len(sentence.words) for sentence in examples[0].final["negative"]] == [7, 8, 4]
    for sentences in (
        side for example in examples for view in (example.final, example.lifelong) for side in view.values()
    ):
        assert sum(sentence.weight for sentence in sentences) == pytest.approx(1, abs=1e-5)
        assert sum(weight for _, weight, _ in sentences[0].words) == pytest.approx(1, abs=1e-5)


def test_missing_wordnet_costs_only_the_camera_review(experiment, tmp_path, monkeypatch):
    def refuse(tokenizer, text):
        raise LifesentError("WordNet is missing.")

    monkeypatch.setattr(table, "load", lambda folder: LongWords(None))
    monkeypatch.setattr(Tokenizer, "split", refuse)
    text = page_without_plots("shop", *experiment).text
    assert "camera review is not shown: WordNet is missing." in text
    assert text.count("P(positive)") == 4


@pytest.mark.parametrize("content", ["[]", "{", '{"speed_and_accuracy": [{"name": "a", "reviews_per_second": 0}]}'])
def test_a_bad_speed_file_is_named(tmp_path, content):
    (tmp_path / "speed.json").write_text(content)
    with pytest.raises(LifesentError, match=r"speed\.json"):
        timed_models(str(tmp_path / "speed.json"))


def test_markdown_and_latex_escape_names():
    columns = [Column("Name", numeric=False), Column("F1", "Ours"), Column("Acc.", "Ours")]
    rows = [[Cell("[a_b] & \\input{x}|\n<i>"), Cell("† −1", "bad"), Cell("")]]
    templates = new_environment("lifesent.research.page")
    templates.filters |= FILTERS
    markdown, latex = (
        templates.get_template(name).render(table=Table("t", "50% off", columns, rows, [])).splitlines()
        for name in ("table.md", "table.tex")
    )
    assert markdown[2:] == [
        "| Name | Ours: F1 | Ours: Acc. |",
        "| :--- | ---: | ---: |",
        r"| \[a\_b\] \& \\input{x}\| \<i\> | **† −1** |  |",
    ]
    assert r"\caption{50\% off}" in latex
    assert r"\multicolumn{1}{c}{} & \multicolumn{2}{c}{Ours} \\" in latex
    name = r"{[}a\_b{]} \& \textbackslash{}input\{x\}\textbar{} \textless{}i\textgreater{}"
    assert name + r" & \textbf{\dag{} $-$1} &  \\" in latex
