"""Build every registered section, and keep of each only what may be shown."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from tweetspacy.errors import TweetspacyError
from tweetspacy.plugins import registry
from tweetspacy.report.sections import BUILT_IN
from tweetspacy.report.wording import titled
from tweetspacy.store.annotations import count_pending
from tweetspacy.study import reasons
from tweetspacy.study.blocks import Block, Chart, NoData, Section, SectionBuilder, Text
from tweetspacy.study.findings import Finding
from tweetspacy.study.options import StudyOptions
from tweetspacy.study.quotes import quotes, with_safe_quotes
from tweetspacy.study.study import Study, shared

_LAST = "methods"
_INDEPENDENT = ("labels", "entities", "actors", "network", "hashtag_network", "emotion_words")


@dataclass(frozen=True)
class Part:
    """A section as the page shows it."""

    name: str
    title: str
    blocks: Sequence[Block] = ()
    findings: Sequence[Finding | str] = ()
    """Those whose evidence holds."""
    undecided: Sequence[Finding] = ()
    absent: str = ""
    """Why it has nothing to show, if it has not."""
    problem: str = ""
    """For the command's output, if it failed."""
    minor: bool = False

    @property
    def lead(self) -> list[Block]:
        """The charts that it offers the opening."""
        return [block for block in self.blocks if isinstance(block, Chart) and block.lead]

    @property
    def leading(self) -> list[Finding | str]:
        """What it gives the opening: its first finding, and any plain sentence."""
        chosen = (one for at, one in enumerate(self.findings) if not at or isinstance(one, str))
        return [] if self.minor else list(chosen)


def slug(title: str) -> str:
    """A title as a name for a link or a file."""
    return "-".join(re.findall(r"\w+", title.lower())) or "untitled"


@dataclass
class Names:
    """Gives each title a name of its own."""

    taken: set[str] = field(default_factory=set)

    def __call__(self, title: str) -> str:
        stem = name = slug(title)
        for number in range(2, len(self.taken) + 2):
            name = f"{stem}-{number}" if name in self.taken else name
        self.taken.add(name)
        return name


@shared
def parts(study: Study) -> list[Part]:
    """Every section, built once. Those that have a chart for the opening come first."""
    return sorted(each_part(study), key=lambda part: not part.lead)


def each_part(study: Study) -> Iterator[Part]:
    """The built-in sections, then the plugins', then the methods. A failure spoils only its own."""
    offered = registry().all("report_sections")
    order = [name for name in BUILT_IN if name in offered] + sorted(offered.keys() - BUILT_IN)
    names = Names()
    for name in sorted(order, key=lambda name: name == _LAST):
        for part in _built(study, name):
            yield replace(part, name=names(part.name or name))


def build_ahead(study: Study) -> None:
    """Build the slow sections that read neither topics nor patterns, while those are found."""
    for name in () if study.options.by else _INDEPENDENT:  # A grouping may be the topic.
        _built(study, name)


@shared
def _built(study: Study, name: str) -> list[Part]:
    try:
        build = registry().get("report_sections", name)
        return [_part(study.options, one) for one in _sections(study, name, build)]
    except Exception as error:
        return [_failed(study, name, error)]


def _sections(study: Study, name: str, build: SectionBuilder) -> Iterator[tuple[str, Section]]:
    if name != _LAST and (reason := reasons.no_tweets(study)):
        raise NoData(reason)
    built = build(study)
    for section in built if isinstance(built, list | tuple) else [built]:
        if not isinstance(section, Section) or not all(
            isinstance(b, Block) for b in section.blocks
        ):
            raise TypeError("a section must be a Section of Text, Table and Chart blocks")
        yield "" if section is built else str(section.title), section


def _part(options: StudyOptions, named: tuple[str, Section]) -> Part:
    name, section = named
    offered = [section.findings] if isinstance(section.findings, str) else section.findings
    held: list[Finding | str] = []
    undecided = []
    for one in offered:
        if not isinstance(one, Finding):
            held.append(str(one))
        elif one.evidence.holds:
            held.append(replace(one, example="".join(quotes(options, one.example))))
        elif one.question:
            undecided.append(one)
    blocks = [_safe(options, block) for block in section.blocks]
    return Part(name, str(section.title), blocks, held, undecided, minor=section.minor)


def _safe(options: StudyOptions, block: Block) -> Block:
    if isinstance(block, Text):
        return block
    return replace(block, rows=[with_safe_quotes(options, row) for row in block.rows])


def _failed(study: Study, name: str, error: Exception) -> Part:
    if isinstance(error, NoData):
        return Part(name, titled(name), absent=str(error))
    if isinstance(error, TweetspacyError) and count_pending(study.store):
        return Part(name, titled(name), absent=reasons.NOT_ANNOTATED)
    kind, explained = type(error).__name__, isinstance(error, TweetspacyError)
    problem = f"The report's section {name!r} failed: {'' if explained else f'{kind}: '}{error}"
    # An unforeseen message may hold the user's paths, and the page is made to be shared.
    reason = str(error) if explained else f"It raised {kind}. The command's output has the message."
    return Part(name, titled(name), absent=f"This section failed. {reason}", problem=problem)
