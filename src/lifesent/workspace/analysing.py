"""Keep a workspace's scores, topics and mentions in step with its reviews."""

from lifesent.analysis.listener import counted
from lifesent.analysis.scoring import Scorer
from lifesent.topics.finding import Finder
from lifesent.workspace.database import Workspace
from lifesent.workspace.mentions import choose_topics, count_mentions, stored_finder
from lifesent.workspace.stored_scores import model_hash, score_chosen

ALWAYS_FRESH_UP_TO = 50_000
"""A workspace of this many reviews has the topics that one file of them would have."""
_MUCH_CHANGE = 1.25
"""New topics mean reading every review again. So a larger one keeps its own until it grows or shrinks by this."""
_EVERY_EDITION = "SELECT id FROM editions"


def analyse_changes(workspace: Workspace, scorer: Scorer, finder: Finder | None = None) -> None:
    """After an import or a removal. The chosen editions are the new ones, and a `finder` replaces the stored one."""
    model = model_hash(scorer) if workspace.folder else 0
    is_another_model = workspace.setting("model") not in (None, model)
    first_new = workspace.value("SELECT min(edition) FROM chosen")
    reviews = workspace.value("SELECT count(*) FROM editions WHERE is_current")
    if is_another_model:
        workspace.choose(_EVERY_EDITION)
        scorer.listener.warn(
            f"{workspace.folder} was scored by another model, so its {counted(reviews, 'review')} are scored again."
        )
    score_chosen(workspace, scorer, model)

    is_another_list = finder is not None and finder != stored_finder(workspace)
    if is_another_model or is_another_list or _has_outgrown_its_topics(workspace, reviews):
        workspace.choose(_EVERY_EDITION)
        workspace.remember(topics_chosen_among=reviews)
        if choose_topics(workspace, scorer, finder or stored_finder(workspace)) or is_another_model:
            workspace.execute("DELETE FROM mentions")
        else:
            workspace.choose(f"{_EVERY_EDITION} WHERE id >= ?", [first_new])
    count_mentions(workspace, scorer)


def analyse_aside(workspace: Workspace, scorer: Scorer, finder: Finder | None) -> None:
    """For one report, which may ask for another model, domain or list. Only the chosen editions are analysed."""
    model = model_hash(scorer)
    is_another_model = model != workspace.setting("model") or scorer.domain is not None
    if not is_another_model and finder in (None, stored_finder(workspace)):
        return
    workspace.set_aside("topics", "mentions", *["scores"] * is_another_model)
    score_chosen(workspace, scorer, model)
    choose_topics(workspace, scorer, finder or stored_finder(workspace))
    count_mentions(workspace, scorer)


def _has_outgrown_its_topics(workspace: Workspace, reviews: int) -> bool:
    then = workspace.setting("topics_chosen_among") or 0
    return reviews <= ALWAYS_FRESH_UP_TO or max(reviews, then) >= _MUCH_CHANGE * min(reviews, then)
