"""Have any chat window name the topics: paste the prompt there, save its reply, and make a list of topics from that.

Nothing is sent anywhere. The prompt holds a scrubbed sample of clauses. Give both steps the same file and options.

examples:
  lifesent topics reviews.csv --prompt -o prompt.txt
  lifesent topics reviews.csv --answer reply.txt -o topics.txt
  lifesent report reviews.csv --topics topics.txt -o report.html
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from lifesent.analysis.listener import counted
from lifesent.analysis.scoring import Scorer
from lifesent.analysis.sources import Source
from lifesent.cli.parts import arguments as shared
from lifesent.cli.parts.console import tell
from lifesent.errors import LifesentError
from lifesent.export.destination import STANDARD_STREAM, check_target, writing
from lifesent.export.escaping import harmless
from lifesent.reading import as_text, from_path, listing
from lifesent.topics.finding import Finder
from lifesent.topics.lists import finder_for, topics_as_text
from lifesent.topics.teachers.chat.lessons import as_listed
from lifesent.topics.teachers.chat.teacher import Task
from lifesent.topics.topic import ROUGH_BELOW
from lifesent.workspace.chat_topics import task_of
from lifesent.workspace.database import is_workspace, temporary_workspace
from lifesent.workspace.imports.rows import opened_export, store_export
from lifesent.workspace.stored_scores import score_chosen

_WOULD_LOSE = "its rows"


def add_arguments(parser: ArgumentParser) -> None:
    """This verb's options."""
    shared.add_file(parser)
    parser.usage = "%(prog)s FILE (--prompt | --answer REPLY) [options]"
    step = parser.add_mutually_exclusive_group(required=True)
    step.add_argument("--prompt", action="store_true", help="print what to paste into the chat")
    step.add_argument("--answer", type=Path, metavar="REPLY", help="a file with the chat's reply, as it was copied")
    parser.add_argument("-o", "--output", type=Path, default=STANDARD_STREAM, metavar="OUT", help="write to this file")
    parser.add_argument("--topics", metavar="LIST", help="only have these labelled: a file, or names between commas")
    parser.add_argument("--llm-language", metavar="NAME", help="of the topics' names (default: the reviews')")
    shared.add_scoring(parser)


def run(arguments: Namespace) -> None:
    """Write the prompt, or the list."""
    source, output = shared.source(arguments), arguments.output
    check_target(output, source.path, would_lose=_WOULD_LOSE)
    reply = _text_of(arguments.answer) if arguments.answer else ""
    task = _task(source, shared.scorer(arguments), finder_for(arguments.topics))
    if arguments.prompt:
        prompt = task.prompt(arguments.llm_language)
        text = f"{prompt.text}\n"
        tell(f"The prompt holds {counted(len(prompt.clauses), 'scrubbed clause')}.")
    else:
        lessons = task.answered(reply)
        text = topics_as_text(map(as_listed, lessons))
        tell(f"The reply gives {counted(len(lessons), 'topic')}.")
        if rough := [lesson.topic.name for lesson in lessons if (lesson.agreement or 0) < ROUGH_BELOW]:
            tell(f"These will have rough counts, as they are hard to learn from its labels: {listing(rough)}.")
    with writing(output, source.path, would_lose=_WOULD_LOSE) as stream:
        stream.write(harmless(text).encode(errors="backslashreplace"))


def _task(source: Source, scorer: Scorer, finder: Finder | None) -> Task:
    """The same as for a workspace that holds only these reviews."""
    if is_workspace(source.path):
        raise LifesentError(f"{source.path} is a workspace. Name an export, or use the Topics page of its app.")
    with temporary_workspace() as workspace:
        with opened_export(source, scorer) as file:
            store_export(workspace, file, scorer, [])
        score_chosen(workspace, scorer, 0)
        task = task_of(workspace, scorer)
    return Task(task.said, finder.completed(), proposes=False) if finder else task


def _text_of(path: Path) -> str:
    try:
        return "\n".join(line for _, line in as_text(from_path(path, None), None).lines())
    except OSError as error:
        raise LifesentError(f"The reply {path} cannot be read ({error.strerror}).") from None
