"""Running the check on the manuscripts of a command line."""

from collections.abc import Sequence

from keywright.check import Report, check, refusal, wants_libraries
from keywright.cli.batch import encoders_for, overlap
from keywright.cli.targets import Target
from keywright.errors import KeywrightError
from keywright.library import ACL, ensure_acl
from keywright.manuscript import Manuscript
from keywright.progress import Progress
from keywright.related import Finder
from keywright.reports.outcome import Outcome
from keywright.scoring.scorer import Scorer
from keywright.settings import DeviceChoice

_PAPERS_IN_REPORT = 5


def check_targets(
    targets: Sequence[Target], device: DeviceChoice | None, progress: Progress, *, with_papers: bool
) -> list[Outcome]:
    """A manuscript that can't be read is a finding, unless it is the only one."""
    if not targets:
        return []
    encoders = encoders_for(targets, device, progress)
    scorer, finder = Scorer(encoders), Finder(encoders, progress)
    _prepare_libraries(targets, finder, progress)

    def work(target: Target) -> Outcome:
        manuscript = _read(target, alone=len(targets) == 1)
        if isinstance(manuscript, KeywrightError):
            return Outcome(target.root, refusal(target.root, manuscript, target.settings))
        report = check(manuscript, target.settings, scorer, finder)
        if with_papers and finder.library_names(target.settings):
            return Outcome.of(report, finder.related(manuscript, target.settings, top=_PAPERS_IN_REPORT))
        return Outcome.of(report)

    return overlap(work, targets, progress, "Checking manuscripts")


def score_targets(
    targets: Sequence[Target], device: DeviceChoice | None, progress: Progress, *, top: int
) -> list[Report | KeywrightError]:
    """Like the check, but with no library, and with the cause in place of a manuscript that can't be read."""
    scorer = Scorer(encoders_for(targets, device, progress))

    def work(target: Target) -> Report | KeywrightError:
        manuscript = _read(target, alone=len(targets) == 1)
        if isinstance(manuscript, KeywrightError):
            return manuscript
        return check(manuscript, target.settings, scorer, top=top)

    return overlap(work, targets, progress, "Scoring manuscripts")


def _read(target: Target, *, alone: bool) -> Manuscript | KeywrightError:
    try:
        return target.read()
    except KeywrightError as error:
        if alone:
            raise
        return error


def _prepare_libraries(targets: Sequence[Target], finder: Finder, progress: Progress) -> None:
    for settings in {target.settings.file: target.settings for target in targets}.values():
        if not wants_libraries(settings):
            continue
        if ACL in (settings.libraries or ()):
            ensure_acl(progress)
        if not finder.library_names(settings) and settings.libraries is None:
            progress.note(
                "No library is installed, so abstracts weren't compared. `keywright library add acl` adds one."
            )
