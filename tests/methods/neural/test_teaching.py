from dataclasses import replace

import numpy as np
import pytest
import torch

from lifesent.corpus.review import labels_of
from lifesent.methods.contract import log_odds
from lifesent.methods.decision import sigmoid
from lifesent.methods.neural.networks.batch import Batch
from lifesent.methods.neural.networks.student import VectorConvolution
from lifesent.methods.neural.targets import training_targets
from lifesent.methods.table import create
from support.toy import review, tiny, toy_task

TASK = toy_task(unlabelled=lambda: [review("great lid ."), review("poor box .")])
LABELS = labels_of(TASK.train)
TEACHER = create("nb-chi2").fit(TASK)
SOFT = TEACHER.predict_proba(TASK.train)


def lesson(task=TASK, **settings):
    return training_targets(task, tiny("tsn", **settings).settings, lambda: create("nb-chi2"), seed=0)


def cross_entropy(targets, predicted):
    return -np.mean(targets * np.log(predicted) + (1 - targets) * np.log(1 - predicted))


@pytest.mark.parametrize("pi", [0.0, 0.3, 1.0])
def test_the_loss_is_the_papers_blend_of_two_cross_entropies(pi):
    student, planned = tiny("tsn", epochs=1).fit(TASK), lesson(pi=pi)
    predicted = student.predict_proba(TASK.train)
    examples = replace(
        student.encode(planned.reviews), reviews={"targets": planned.targets, "weights": planned.weights}
    )
    expected = (1 - pi) * cross_entropy(LABELS, predicted) + pi * cross_entropy(SOFT, predicted)
    assert student.network_.loss(Batch(examples, torch.device("cpu"))).item() == pytest.approx(expected, 1e-4)


def test_at_pi_zero_the_teacher_has_no_effect():
    taught, alone, blended = (
        tiny("tsn", epochs=2, **settings).fit(TASK).predict_proba(TASK.validation)
        for settings in ({"pi": 0.0}, {"teacher": None}, {"pi": 0.5})
    )
    assert np.array_equal(taught, alone)
    assert not np.array_equal(blended, alone)


def test_temperature_divides_the_teachers_log_odds():
    assert lesson(pi=1.0, temperature=4.0).targets == pytest.approx(sigmoid(log_odds(SOFT) / 4))


def test_out_of_fold_targets_do_not_repeat_a_label_that_only_the_review_itself_supports():
    task = replace(TASK, train=[*TASK.train, review("zzz " * 9, label=0)])
    assert lesson(task, pi=1.0).targets[-1] < 0.01
    assert lesson(task, pi=1.0, teacher_folds=5).targets[-1] > 0.5


def test_extra_text_gets_the_teachers_term_alone_and_is_declared():
    settings = {"pi": 0.4, "unlabelled": True, "augment": 1.0}
    planned = lesson(**settings)
    extra = planned.reviews[33:]
    assert len(extra) == 2 + 33
    assert planned.targets[33:] == pytest.approx(TEACHER.predict_proba(extra))
    assert planned.weights[33:] == pytest.approx(0.4)
    assert tiny("tsn").uses_extra_text(tiny("tsn", **settings).settings)
    assert not tiny("tsn").uses_extra_text(tiny("tsn").settings)


def test_class_weights_give_both_classes_the_same_mass():
    planned = lesson(pi=0.0, class_weights=True)
    assert [planned.weights[label == LABELS].sum() for label in (0, 1)] == pytest.approx([16.5, 16.5])


@pytest.mark.parametrize(("student", "teacher"), [("han", "tfidf-svm"), ("blan", "lifelong-linear"), ("rnn", "blan")])
def test_other_teachers_pass_on_what_they_know(student, teacher):
    settings = tiny(teacher).settings.model_dump()
    model = tiny(student, teacher=teacher, teacher_settings=settings, pi=1.0).fit(TASK)
    assert (model.predict(TASK.validation) == labels_of(TASK.validation)).mean() >= 0.9


def test_the_convolution_runs_along_each_words_vector():
    layer, words = VectorConvolution(kernel_size=3, filters=2), torch.randn(4, 6)
    padded = torch.nn.functional.pad(words, (0, 2))[:, None]
    expected = torch.nn.functional.conv1d(padded, layer.kernels[:, None], layer.bias.flatten()).tanh().flatten(1)
    torch.testing.assert_close(layer(words), expected)
