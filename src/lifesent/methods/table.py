"""Every method by name. To add one, subclass `contract.Method` in a new module, and give it a line in METHODS.

A method's module is imported only when it is asked for, and PyTorch only when a network is built.
"""

from collections import ChainMap
from pathlib import Path
from typing import Any

from lifesent.addresses import NameTable, resolve
from lifesent.config import parse, suggest
from lifesent.errors import LifesentError
from lifesent.methods.contract import Method
from lifesent.storage.bundle import State, load_bundle
from lifesent.text.tokenizer import Tokenizer

METHODS: NameTable = {
    "majority": "lifesent.methods.majority:Majority",
    "nb": "lifesent.methods.bayes.nb:NaiveBayes",
    "nb-chi2": "lifesent.methods.bayes.nb_chi2:ChiSquareBayes",
    "llv": "lifesent.methods.bayes.llv:Llv",
    "lsc": "lifesent.methods.bayes.lsc:Lsc",
    "lnb": "lifesent.methods.bayes.lnb:Lnb",
    "nbsvm-uni": "lifesent.methods.svm.nbsvm:NbsvmUnigrams",
    "nbsvm-bi": "lifesent.methods.svm.nbsvm:NbsvmBigrams",
    "tfidf-svm": "lifesent.methods.svm.tfidf_svm:TfidfSvm",
    "lifelong-linear": "lifesent.methods.lifelong_linear.linear_method:LifelongLinear",
    "lifelong-encoder": "lifesent.methods.lifelong_encoder.encoder_method:LifelongEncoder",
    "conv-grnn": "lifesent.methods.neural.grnn:ConvGrnn",
    "lstm-grnn": "lifesent.methods.neural.grnn:LstmGrnn",
    "han": "lifesent.methods.neural.han:Han",
    "srk": "lifesent.methods.neural.srk:Srk",
    "nblan": "lifesent.methods.neural.blan:Nblan",
    "blan": "lifesent.methods.neural.blan:Blan",
    "blan-plus": "lifesent.methods.neural.blan_plus:BlanPlus",
    "rnn": "lifesent.methods.neural.tsn:Rnn",
    "tsn": "lifesent.methods.neural.tsn:Tsn",
    "encoder": "lifesent.methods.neural.encoder:Encoder",
}
_COMPOSITES: NameTable = {"three-classes": "lifesent.methods.three_classes:ThreeClasses"}
"""Models that are made of methods, and saved like them. The pipeline's runs have two classes, so none names these."""
Method.addresses = ChainMap(METHODS, _COMPOSITES)


def method_class(name: str) -> type[Method[Any]]:
    """The class of the method with this name."""
    if name not in Method.addresses:
        raise LifesentError(f"There is no method named {name!r}. {suggest(name, list(METHODS))}")
    return resolve(Method.addresses[name])


def create(
    name: str, settings: dict[str, Any] | None = None, seed: int = 0, tokenizer: Tokenizer | None = None
) -> Method[Any]:
    """An unfitted model. Settings that are left out take their defaults."""
    kind = method_class(name)
    return kind(parse(kind.Settings, settings or {}, name), seed, tokenizer)


def restore(exported: State) -> Method[Any]:
    """The model that `Method.export` described."""
    tokenizer = parse(Tokenizer, exported["tokenizer"], "tokenizer")
    model = create(exported["method"], exported["settings"], exported["seed"], tokenizer)
    model.threshold_ = exported["threshold"]
    model.reads_titles = exported["titles"]
    model.set_state(exported["learned"])
    return model


def load(folder: Path) -> Method[Any]:
    """Open a saved model of any method."""
    return restore(load_bundle(folder, "model"))
