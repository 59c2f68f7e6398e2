"""Keep a workspace's scores, topics and mentions in step with its reviews."""

from lifesent.analysis.listener import counted
from lifesent.analysis.scoring import Scorer
from lifesent.topics.finding import Finder
from lifesent.topics.teachers.chat.server import Server
from lifesent.workspace.chat_topics import choose_with_chat
from lifesent.workspace.choosing import choose_topics
from lifesent.workspace.database import Workspace
from lifesent.workspace.mentions import CHOSEN, EVERY_EDITION, count_mentions, survey_of
from lifesent.workspace.stored_scores import model_hash, score_chosen
from lifesent.workspace.stored_topics import all_topic_rows, store_topics, stored_finder
from lifesent.workspace.topic_history import forget_edits


def analyse_changes(
    workspace: Workspace,
    scorer: Scorer,
    finder: Finder | None = None,
    chat: Server | None = None,
    *,
    is_expected: bool = False,
) -> None:
    """After an import or a removal. The chosen editions are the new ones, and a `finder` replaces the stored one.

    Another model than before scores everything again, with a warning unless that `is_expected`.
    """
    model = model_hash(workspace, scorer)
    is_another_model = workspace.setting("model") not in (None, model)
    first_added = workspace.value("SELECT min(edition) FROM chosen")
    if is_another_model:
        workspace.choose(EVERY_EDITION)
        reviews = counted(workspace.value("SELECT count(*) FROM editions WHERE is_current"), "review")
        if not is_expected:
            scorer.listener.warn(f"{workspace.folder} was scored by another model, so its {reviews} are scored again.")
    score_chosen(workspace, scorer, model)

    finder = finder._replace(is_saved=True) if finder and workspace.folder else finder
    if finder and finder.listed != stored_finder(workspace).listed:
        forget_edits(workspace)
    _choose_and_count(workspace, scorer, finder, chat, EVERY_EDITION, first_added)


def rescore(workspace: Workspace, scorer: Scorer) -> None:
    """With a model that has learned or unlearned a lesson. The topics stay as they are, so an undo restores it all."""
    workspace.choose(EVERY_EDITION)
    score_chosen(workspace, scorer, model_hash(workspace, scorer))
    count_mentions(workspace, survey_of(workspace, scorer))


def analyse_aside(workspace: Workspace, scorer: Scorer, finder: Finder | None, chat: Server | None = None) -> None:
    """For one report, which may ask for another model, domain, list or teacher. It is of the chosen editions."""
    model = model_hash(workspace, scorer)
    is_another_model = model != workspace.setting("model") or scorer.domain is not None
    if not (is_another_model or chat) and (not finder or finder.listed == stored_finder(workspace).listed):
        return
    stored = all_topic_rows(workspace)
    workspace.set_aside("topics", "topic_samples", "mentions", *["scores"] * is_another_model)
    store_topics(workspace, stored)
    workspace.execute("INSERT INTO temp.topic_samples SELECT * FROM main.topic_samples")
    score_chosen(workspace, scorer, model)
    _choose_and_count(workspace, scorer, finder, chat, CHOSEN, None)


def _choose_and_count(
    workspace: Workspace,
    scorer: Scorer,
    finder: Finder | None,
    chat: Server | None,
    editions: str,
    first_added: int | None,
) -> None:
    """The topics of the editions that a query gives. A chat model teaches them if there is one."""
    survey = survey_of(workspace, scorer, editions)
    if chat:
        choose_with_chat(workspace, survey, finder, first_added, chat, editions)
    else:
        choose_topics(workspace, survey, finder, first_added)
    count_mentions(workspace, survey, editions)
