"""What each release saved and documented, as `tests/fixtures/release-*` keeps it."""

import json
import re

from support.command import ROOT


class Release:
    def __init__(self, version):
        self.folder = ROOT / f"tests/fixtures/release-{version}"
        self.expected = json.loads((self.folder / "expected.json").read_text(encoding="utf-8"))
        self.examples = (self.folder / "examples.md").read_text(encoding="utf-8")

    def blocks(self, page, language=r"\w+"):
        """The code examples of one page of its docs."""
        pages = dict(re.findall(r"(?ms)^# ([\w-]+)\n\n(```.*?)(?=^# [\w-]+\n\n|\Z)", self.examples))
        found = re.findall(rf"(?ms)^```{language}\n(.*?)^```", pages[page])
        assert found
        return found

    def commands(self, page):
        return [line for block in self.blocks(page) for line in block.splitlines() if line.startswith("lifesent ")]
