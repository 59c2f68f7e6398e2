"""./run screenshots: the pictures in docs/images, of model-written reviews."""

import csv
import tempfile
from pathlib import Path

from lifesent import SentimentClassifier
from tools import ROOT
from tools.browser import open_browser
from tools.serving import serving

IMAGES = ROOT / "docs/images"
WIDTH = 1100


def main() -> None:
    model = SentimentClassifier.load()
    with (ROOT / "data/starter/reviews.csv").open(encoding="utf-8", newline="") as file:
        cookware = [row for row in csv.DictReader(file) if row["domain"] == "cookware"]
    with tempfile.TemporaryDirectory() as scratch, open_browser() as browser:
        folder, page = Path(scratch), browser.new_page(viewport={"width": WIDTH, "height": 600})

        def take(name: str, last: str) -> None:
            bottom = page.locator(last).evaluate("element => element.getBoundingClientRect().bottom")
            path, height = IMAGES / f"{name}.png", bottom + 12
            page.screenshot(path=path, full_page=True, clip={"x": 0, "y": 0, "width": WIDTH, "height": height})

        model.report("example", output=folder / "report.html")
        model.explain_reviews(cookware, limit=3, output=folder / "explanation.html")
        for name, last in (("report", "#trend"), ("explanation", "article:last-of-type")):
            page.goto((folder / f"{name}.html").as_uri())
            take(name, last)
        model.add("example", folder / "my-reviews")
        with serving("-m", "lifesent", "serve", folder / "my-reviews", "--port", 0, "--no-browser") as address:
            page.goto(address)
            page.locator("#fix .count").first.click()
            take("app", "#listed > li:nth-child(3)")


if __name__ == "__main__":
    main()
