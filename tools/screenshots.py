"""./run screenshots: the pictures in docs/images, of model-written reviews."""

import csv
import tempfile
from pathlib import Path

from lifesent import SentimentClassifier
from tools import ROOT
from tools.browser import open_browser
from tools.example_export import write_example_export

IMAGES = ROOT / "docs/images"


def main() -> None:
    model = SentimentClassifier.load()
    with (ROOT / "data/starter/reviews.csv").open(encoding="utf-8", newline="") as file:
        cookware = [row for row in csv.DictReader(file) if row["domain"] == "cookware"]
    with tempfile.TemporaryDirectory() as scratch, open_browser() as browser:
        folder = Path(scratch)
        model.report(write_example_export(folder / "reviews.csv", monthly=600), output=folder / "report.html")
        model.explain_reviews(cookware, limit=3, output=folder / "explanation.html")
        for name, last in (("report", "#complaint-1"), ("explanation", "article:last-of-type")):
            page = browser.new_page(viewport={"width": 940, "height": 600})
            page.goto((folder / f"{name}.html").as_uri())
            bottom = page.locator(last).evaluate("element => element.getBoundingClientRect().bottom")
            page.screenshot(
                path=IMAGES / f"{name}.png", full_page=True, clip={"x": 0, "y": 0, "width": 940, "height": bottom + 12}
            )


if __name__ == "__main__":
    main()
