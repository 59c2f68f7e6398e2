"""What each method is, and where it comes from. It is kept apart from the methods, so that an edit retrains nothing."""

from inspect import cleandoc
from typing import NamedTuple

from lifesent.export.html.parts import Section
from lifesent.methods.table import METHODS, method_class
from lifesent.research.page.experiment_results import ExperimentResults
from lifesent.research.page.page_parts import Glossary
from lifesent.research.results.pairs import CARRIED, EXTERNAL


class MethodNote(NamedTuple):
    title: str
    description: str
    source: str = ""


_BLAN = "Wang et al., “Bayes-enhanced Lifelong Attention Networks for Sentiment Classification”, COLING 2020"
_TSN = "Chen, Wang, Li and Yu, “A Novel Teacher-Student Network for Sentiment Classification”"
_NBSVM = "Wang and Manning, “Baselines and Bigrams: Simple, Good Sentiment and Topic Classification”, ACL 2012"
_GRNN = "Tang, Qin and Liu, “Document Modeling with Gated Recurrent Neural Network for Sentiment Classification”, EMNLP 2015"  # noqa: E501

NOTES = {
    "blan": MethodNote(
        "BLAN",
        "A recurrent network that reads words and then sentences. Naive Bayes counts from past domains steer its "
        "attention towards the words that were positive or negative there.",
        _BLAN,
    ),
    "nblan": MethodNote("nBLAN", "BLAN's network without the counts: the control that shows what they add.", _BLAN),
    "tsn": MethodNote(
        "TSN", "A recurrent network, the student, which learns from the labels and from a naive Bayes teacher.", _TSN
    ),
    "rnn": MethodNote("RNN", "A recurrent network with no teacher: TSN's control.", _TSN),
    "nb-chi2": MethodNote("χ² naive Bayes", "TSN's teacher: naive Bayes on the words most tied to the label.", _TSN),
    "lifelong-linear": MethodNote(
        "Lifelong linear model",
        "Bayesian logistic regression on words and phrases. It starts each domain from what the earlier ones taught.",
        "This project: docs/lifelong-linear.md",
    ),
    "lifelong-encoder": MethodNote(
        "Lifelong encoder",
        "The lifelong linear model, corrected by ridge regression on a pretrained encoder that is never tuned.",
        "This project: docs/lifelong-encoder.md",
    ),
    "blan-plus": MethodNote(
        "BLAN+",
        "BLAN with the past's counts as inputs too, joined with the lifelong linear model.",
        "This project: docs/methods.md",
    ),
    "encoder": MethodNote(
        "Fine-tuned encoder", "A pretrained transformer, trained further on the reviews.", "A standard baseline"
    ),
    "srk": MethodNote(
        "SRK",
        "Two recurrent networks: one learns the new domain, and the other protects what earlier domains used most.",
        "Lv et al., “Sentiment Classification by Leveraging the Shared Knowledge from a Sequence of Domains”, "
        "DASFAA 2019",
    ),
    "lnb": MethodNote(
        "LNB",
        "Lifelong naive Bayes, which reads each word from the domains that are most reliable about it.",
        "Wang et al., “Forward and Backward Knowledge Transfer for Sentiment Classification”, ACML 2019",
    ),
    "lsc": MethodNote(
        "LSC",
        "Naive Bayes that starts from all domains' counts, and tunes them to the new domain.",
        "Chen, Ma and Liu, “Lifelong Learning for Sentiment Classification”, ACL 2015",
    ),
    "llv": MethodNote(
        "LLV",
        "An equal vote of one naive Bayes classifier for each domain.",
        "Xia, Jiang and He, “Distantly Supervised Lifelong Learning for Large-Scale Social Media Sentiment Analysis”, "
        "IEEE Transactions on Affective Computing, 2017",
    ),
    "han": MethodNote(
        "HAN",
        "A recurrent network with attention over words, and then over sentences.",
        "Yang et al., “Hierarchical Attention Networks for Document Classification”, NAACL 2016",
    ),
    "conv-grnn": MethodNote("Conv-GRNN", "Convolutions read each sentence, and a recurrent network joins them.", _GRNN),
    "lstm-grnn": MethodNote("LSTM-GRNN", "An LSTM reads each sentence, and a recurrent network joins them.", _GRNN),
    "nbsvm-uni": MethodNote("NBSVM-uni", "A linear SVM on words, scaled by their naive Bayes ratios.", _NBSVM),
    "nbsvm-bi": MethodNote("NBSVM-bi", "A linear SVM on words and pairs, scaled by their naive Bayes ratios.", _NBSVM),
    "tfidf-svm": MethodNote(
        "TF-IDF SVM", "A linear SVM on words and pairs, in which rare ones weigh more.", "A standard baseline"
    ),
    "nb": MethodNote("Naive Bayes", "It counts how often each word occurs in each class.", "A standard baseline"),
    "majority": MethodNote("Majority class", "It always gives the commoner class.", "A standard baseline"),
}

SETTING_NOTES = {
    "alone": "It sees the new domain's reviews, and nothing else.",
    "knowledge": "It keeps counts and weights from past domains, but never their text.",
    CARRIED: "As knowledge, for a network that goes on from the weights that the past domains left.",
    "replay": "As knowledge, and it keeps a stated number of past reviews to train on again.",
    "pooled": "It trains on every domain's text at once, so it needs all of the past's reviews.",
}


def methods_section(findings: ExperimentResults) -> Section:
    used = dict.fromkeys(findings.kinds[run][0] for run in findings.ranking())
    notes = {method: note_on(method) for method in [*(method for method in NOTES if method in used), *used]}
    methods = [(note.title, method, note.description, note.source) for method, note in notes.items()]
    in_use = {setting for _, setting in findings.kinds.values()} | {row["setting"] for row in findings.means.values()}
    settings = [(setting, "", meaning, "") for setting, meaning in SETTING_NOTES.items() if setting in in_use]
    introduction = (
        "Each method calls a review positive or negative. A domain is one kind of review, such as a product category, "
        "and a lifelong method meets the domains one after another. A run is one method in one setting, which says "
        "what it may keep of past domains."
    )
    parts = [Glossary("Methods", methods), Glossary("Settings", settings)]
    return Section("methods", "What the methods are", introduction, parts)


def note_on(method: str) -> MethodNote:
    """A method that NOTES lacks is described by the first paragraph of its class's docstring."""
    if method in NOTES:
        return NOTES[method]
    if method == EXTERNAL:
        return MethodNote("External model", "It was trained elsewhere, and its predictions are scored here.")
    if method not in METHODS:
        return MethodNote(method, "This method is no longer in the project.")
    kind = method_class(method)
    learns = "learns the domains one after another" if kind.sequential else "starts afresh each time that it is trained"
    description = cleandoc(kind.__doc__ or f"A method that {learns}.").partition("\n\n")[0].replace("\n", " ")
    return MethodNote(method, description, f"Added to this project: {kind.__module__}.{kind.__name__}")
