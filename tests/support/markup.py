"""Read a page without a browser."""

import json
import re
from html import unescape


def words_of(html):
    """What the page's body reads as, without its tags and scripts."""
    body = re.sub(r"<script.*?</script>", "", html.partition("<body>")[2], flags=re.DOTALL)
    return unescape(re.sub(r"<[^>]*>", "", body))


def embedded(html):
    """What a report's page holds for its script, with each review as a dict."""
    data = json.loads(re.search(r'<script type="application/json" id="embedded">(.*?)</script>', html)[1])
    return data | {"reviews": [dict(zip(data["fields"], row, strict=True)) for row in data["reviews"]]}
