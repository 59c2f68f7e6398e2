"""The settings that networks share."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from lifesent.config import Config, Count, parse
from lifesent.methods.table import method_class

Share = Annotated[float, Field(ge=0, le=1)]


class TrainingSettings(Config):
    epochs: Count = 20
    patience: Count = 3
    """Stop after this many epochs without a better validation score, and keep the best epoch."""
    min_steps: Annotated[int, Field(ge=0)] = 200
    """Do not stop early before this many updates: a small domain's first epochs only learn the class prior."""
    batch_size: Count = 32
    learning_rate: Annotated[float, Field(gt=0)] = 0.001
    schedule: Literal["constant", "triangular"] = "constant"
    """`triangular` rises over the first tenth of all updates, then falls to zero."""
    clip_norm: Annotated[float, Field(gt=0)] = 0.9
    averaging: Annotated[float, Field(ge=0, lt=1)] = 0.0
    """Predict with a moving average of the weights, of this decay. 0 is off."""
    class_weights: bool = False
    """Whether both classes weigh the same in the loss."""
    calibrate: bool = False
    """Whether to fit the probabilities and the decision threshold on the validation reviews."""
    device: Literal["auto", "cpu", "cuda"] = "auto"
    cuda_graphs: bool = False
    """On a GPU, record each batch's forward and backward pass once and replay it."""
    threads: Count = 1
    """A setting, because the last digits of a sum depend on how many threads share it."""
    cpu_bfloat16: bool = False
    """Train with bfloat16 products where the processor has instructions for them. Weights stay in float32."""

    carry_weights: bool = False
    """Whether each domain starts from the weights that the one before left."""
    ewc: Annotated[float, Field(ge=0, allow_inf_nan=False)] = 0.0
    """The strength of elastic weight consolidation, which holds the weights that past domains rely on. 0 is off."""
    ewc_reviews: Count = 100
    """On how many of a domain's training reviews that reliance is measured."""
    replay_weight: Annotated[float, Field(gt=0, allow_inf_nan=False)] = 1.0
    """In the `replay` setting, the weight of each step's batch of past reviews, against 1 for its new ones."""
    replay_batch_size: Count = 16

    teacher: str | None = None
    """A method whose probabilities are further targets."""
    teacher_settings: dict[str, Any] = Field(default_factory=dict)
    pi: Share = 0.5
    """The weight of the teacher's targets against the labels."""
    temperature: Annotated[float, Field(gt=0)] = 1.0
    """Divides the teacher's log-odds."""
    teacher_folds: Count = 1
    """Above 1, each training review's target comes from a teacher that did not see it."""
    unlabelled: bool = False
    """Whether the teacher also labels the task's unlabelled reviews."""
    augment: Annotated[float, Field(ge=0)] = 0.0
    """How many recombined reviews the teacher labels for each training review."""

    @model_validator(mode="after")
    def _check_teacher(self) -> Self:
        if self.teacher is not None:
            parse(method_class(self.teacher).Settings, self.teacher_settings, "teacher_settings")
        elif self.unlabelled or self.augment or self.teacher_settings:
            raise ValueError("unlabelled, augment and teacher_settings need a teacher. Name one, or remove them.")
        return self

    def for_training(self) -> dict[str, Any]:
        """The settings that can change the trained weights, given the same examples."""
        return self.model_dump(exclude={"calibrate"})

    @property
    def is_taught(self) -> bool:
        return self.teacher is not None and self.pi > 0


class NetworkSettings(TrainingSettings):
    """The settings of a network over word vectors."""

    hidden: Count = 64
    dropout: Annotated[float, Field(ge=0, lt=1)] = 0.5
    min_count: Annotated[int, Field(ge=0)] = 3
    """The vocabulary is the words seen this often in training. 0, or carried weights, take all that have a vector."""
    tune_vectors: bool = False
    past_epochs: Count | None = None
    """With carried weights, the epochs of a past domain in place of `epochs`."""

    @model_validator(mode="after")
    def _check_graphs(self) -> Self:
        if self.cuda_graphs and self.tune_vectors:
            raise ValueError("a graph cannot hold the sparse gradients of tune_vectors. Turn off one of the two.")
        return self


class NblanSettings(NetworkSettings):
    """The settings of BLAN's and nBLAN's networks."""

    score_penalty: Annotated[float, Field(ge=0)] = 0.01
    """λ of Eq. 17."""
    head: Literal["joint", "separate"] = "joint"
    """Whether each score reads both document vectors, or only its own."""


class RnnSettings(NetworkSettings):
    """The settings of the networks of TSN and its baseline."""

    pooling: Literal["mean", "max"] = "max"
    tune_vectors: bool = True
