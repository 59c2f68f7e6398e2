"""What can be changed in `lifelong-encoder`."""

from pydantic import Field

from lifesent.config import Config
from lifesent.methods.lifelong_linear.linear_settings import LifelongSettings
from lifesent.text.encoders.revisions import ENGLISH


class StackedSettings(Config):
    encoder: str = ENGLISH
    """A BERT's name on the Hugging Face hub, or its folder."""
    adapter: str | None = None
    """What is merged into its weights: one of the package's adapters, or a folder."""
    multilingual_encoder: str | None = None
    """The one for reviews that are not English. Without it, `encoder` reads them all."""
    multilingual_adapter: str | None = None
    """The same as `adapter`, for that one."""
    max_tokens: int = Field(128, ge=8, le=512)
    """A longer review keeps its start and its end."""
    ridge: float = Field(10.0, gt=0)
    """The penalty on a head's squared weights."""
    encoded_share: float = Field(1.0, gt=0, le=1)
    """The share of the validation reviews that is encoded: those that the linear model doubts most."""
    max_removable_domains: int = Field(64, ge=0)
    """How many taught domains keep sums of their own, which take 1.2 MB each."""
    linear: LifelongSettings = Field(default_factory=LifelongSettings)
