"""What the report shows."""

from typing import Annotated

from pydantic import Field

from lifesent.config import Config


class ReportSettings(Config):
    examples: Annotated[int, Field(ge=0, le=100)] = 4
    """Test reviews whose attention is shown: right and wrong ones of each class, in turn."""
    seed: Annotated[int, Field(ge=0)] = 0
    """Draws those reviews."""
    speed: str | None = None
    """A JSON file whose `speed_and_accuracy` lists each model's prediction speed and scores."""
