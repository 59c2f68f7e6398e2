"""A report's first screen in Markdown, to paste into a message."""

import re

from lifesent.analysis.listener import counted
from lifesent.export.escaping import printable
from lifesent.report import sentences
from lifesent.report.findings.costs import MEASURE
from lifesent.report.findings.values import Findings

_MARKUP = re.compile(r"(?i)[\\`*_\[\]<>&~|#$@]|:(?=//)|(?<=www)\.")
"""Also what would make a link of an address that a reviewer wrote."""


def brief(findings: Findings) -> str:
    """The same words as the first sheet of the printed page."""
    parts = sentences.answer_in_parts(findings)
    blocks = [f"# {_escaped(findings.name)}", *map(_escaped, [sentences.kicker(findings), *parts.opening])]
    blocks += map(_escaped, findings.warnings)
    if parts.over_time:
        blocks += ["## Is it getting worse?", *map(_escaped, parts.over_time)]
    if findings.to_fix:
        blocks += ["## What to fix first", MEASURE]
    for rank, theme in enumerate(findings.to_fix, start=1):
        size = f"{100 * theme.points:z.1f} points, {counted(theme.share.part, 'review')}"
        quote = f"\n   “{_escaped(theme.short_quote)}”" if theme.quotes else ""
        blocks.append(f"{rank}. **{_escaped(theme.topic.name)}**: {size}.{quote}")
    if findings.to_fix:
        blocks.append(sentences.coverage(findings))
    if parts.news:
        blocks += ["## What is new", *map(_escaped, parts.news)]
    return "\n\n".join(blocks) + "\n"


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", printable(text).strip())
