"""Rate limits and quiet hours, checked first because they are cheap and prevent nuisance."""

from graphbrain.orchestrators.inner_life.models import Opening
from graphbrain.types.config import Config


def objection(opening: Opening, config: Config) -> str | None:
    gates = {
        "leased": opening.leased,
        "too_soon": _is_too_soon(opening, config),
        "too_often": opening.last_hour >= config.initiatives_per_hour,
        "unanswered": opening.unanswered >= config.max_unanswered,
        "quiet_hours": _is_quiet(opening, config),
    }
    return next((reason for reason, is_shut in gates.items() if is_shut), None)


def _is_too_soon(opening: Opening, config: Config) -> bool:
    return opening.spoke_at is not None and opening.at - opening.spoke_at < config.initiative_gap


def _is_quiet(opening: Opening, config: Config) -> bool:
    if config.quiet_hours is None:
        return False
    start, end = (hour.replace(tzinfo=None) for hour in config.quiet_hours)
    now = opening.at.time()
    return start <= now < end if start <= end else not end <= now < start
