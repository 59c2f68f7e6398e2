import pandas as pd
import pytest

from support.app import serving
from support.example_export import write_example_export


@pytest.fixture(scope="module", autouse=True)
def no_fixed_token():
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("LIFESENT_TOKEN", raising=False)
        yield


@pytest.fixture(scope="session")
def exports(tmp_path_factory):
    """A year of model-written reviews, and two parts of it that overlap."""
    folder = tmp_path_factory.mktemp("exports")
    year = pd.read_csv(write_example_export(folder / "year.csv", monthly=40))
    year[year["date"] < "2025-09"].to_csv(folder / "spring.csv", index=False)
    autumn = year[year["date"] >= "2025-07"]
    autumn.to_csv(folder / "autumn.csv", index=False)
    # Doubled stars look like several scales.
    autumn.assign(stars=2 * autumn["stars"].clip(upper=4)).to_csv(folder / "unclear.csv", index=False)
    return folder


@pytest.fixture
def workspace(tmp_path):
    return tmp_path / "basket"


@pytest.fixture
def app(workspace):
    with serving(workspace) as app:
        yield app
