"""Running the check on the manuscripts of a command line."""

from collections.abc import Sequence

from keywright.check import check, refusal, wants_libraries
from keywright.cli.batch import encoders_for, overlap
from keywright.cli.console import TerminalProgress
from keywright.cli.targets import Target
from keywright.errors import KeywrightError
from keywright.library import ACL, ensure_acl
from keywright.library.catalogue import open_library
from keywright.progress import Progress
from keywright.related import Finder, summaries
from keywright.reports.outcome import Outcome
from keywright.scoring.scorer import Scorer
from keywright.settings import DeviceChoice, Settings

_SUGGESTIONS = 10
_PAPERS_IN_REPORT = 5


def check_targets(
    targets: Sequence[Target], device: DeviceChoice | None, *, dismissals: bool, with_papers: bool
) -> list[Outcome]:
    """A manuscript that can't be read is a finding, unless it is the only one."""
    if not targets:
        return []
    progress = TerminalProgress()
    encoders = encoders_for(targets, device, progress)
    scorer, finder = Scorer(encoders), Finder(encoders, progress)
    for settings in {target.settings.file: target.settings for target in targets}.values():
        if with_papers or wants_libraries(settings):
            _prepare_libraries(settings, finder, progress)

    def work(target: Target) -> Outcome:
        try:
            manuscript = target.read(dismissals=dismissals)
        except KeywrightError as error:
            if len(targets) == 1:
                raise
            return Outcome(target.root, refusal(target.root, error, target.settings))
        # Without a list, only the HTML report has a use for suggestions, and they are most of the work.
        top = _SUGGESTIONS if with_papers or manuscript.keyword_lists else 0
        report = check(manuscript, target.settings, scorer, finder, top=top)
        if with_papers and finder.library_names(target.settings):
            return Outcome.of(report, finder.related(manuscript, target.settings, top=_PAPERS_IN_REPORT))
        return Outcome.of(report)

    return overlap(work, targets, progress, "Checking manuscripts")


def _prepare_libraries(settings: Settings, finder: Finder, progress: Progress) -> None:
    """Fetch or refuse what the settings name, and say where the search will fall short."""
    if ACL in (settings.libraries or ()):
        ensure_acl(progress)
    names = finder.library_names(settings)
    for name in names:
        open_library(name)  # One that can't be had stops the check, even if no manuscript has an abstract.
    if not names and settings.libraries is None:
        progress.note("No library is installed, so abstracts are not compared. `keywright library add acl` adds one.")
    if names and any(each.embedded < each.papers for each in summaries(settings) if each.name in names):
        progress.note("The search of the libraries is partial until you run `keywright library embed`.")
