"""The HTML page. It has no script and loads nothing."""

import math
import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import jinja2

from dsh_engine.diagnosis.remedies import diagnose
from dsh_engine.index.session import SessionEntry
from dsh_engine.logs.sources import LogSource
from dsh_engine.losses.model import REASON_NAMES, merged
from dsh_engine.messages import Message, say
from dsh_engine.profiles.export import Export, export_patch
from dsh_engine.report.charts import ChartFrame
from dsh_engine.report.details import SessionDetails, session_details
from dsh_engine.report.job import ReportJob
from dsh_engine.report.money import money_part
from dsh_engine.settings.sections import Settings
from dsh_engine.shorten.plan import Version
from dsh_engine.text.controls import visible
from dsh_engine.text.units import short_count
from dsh_engine.tuning.advice import POINT_NAMES, compared_points, recommend
from dsh_engine.tuning.running import changes_for, install_command, needs_live_mode, running_settings
from dsh_engine.tuning.trade_off import HARM_NAMES, TradeOff, trade_offs
from dsh_engine.tuning.tuner import sweep_sessions
from dsh_resources import FOLDER

_LIMITS = {"sessions": 20, "losses": 50, "items": 200}
# Of the settings that are compared, the versions, and the window's line.
_NAMES = {
    **POINT_NAMES,
    **HARM_NAMES,
    "original": say("Original"),
    "budgeted": say("Budgeted"),
    "compressed": say("Compressed"),
    "both": say("All savings"),
    "recorded": say("As recorded"),
    "window": say("Window"),
}


def report_page(job: ReportJob) -> str:
    running = running_settings(job.profile, job.settings)
    sweep = sweep_sessions(job.analyst, job.sessions, job.settings, job.pins, running, job.on_progress, job.check)
    advice = recommend(sweep)
    patches = {"previewed": job.settings, "recommended": advice.point and advice.point.choice.applied_to(job.settings)}
    uncut, current = (sweep.in_each_session(point.choice) for point in (sweep.off, sweep.previewed))
    harm = {key: (uncut[key].failed, current[key].losses) for key in uncut}
    detailed = sorted(job.sessions, key=lambda entry: harm.get(entry.key, ()), reverse=True)
    sessions = [_session_part(job, *one) for one in session_details(job, detailed[: _LIMITS["sessions"]])]
    return _template(job.translate).render(
        language=job.language,
        money=money_part(job, sweep),
        since=job.since,
        until=job.until,
        problems=_problems(sessions),
        with_text=job.with_text,
        date=time.strftime("%Y-%m-%d"),
        model=job.settings.model,
        profile=job.profile and job.profile.name,
        advice=advice,
        sweep=sweep,
        compared=compared_points(sweep, advice),
        scatters=list(map(_scatter, trade_offs(sweep, advice))),
        tools=sweep.tools(sweep.previewed.choice),
        patches=dict(_patches(job, patches)),
        session_count=len(job.sessions),
        sessions=sessions,
        limits=_LIMITS,
        reason_names=REASON_NAMES,
    )


def _template(translate: Callable[[str], str]) -> jinja2.Template:
    def shown(value: object) -> object:
        text = value.render(translate) if isinstance(value, Message) else value
        return visible(text) if type(text) is str else text

    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(FOLDER / "report"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=shown,
    )
    environment.filters |= {"grouped": "{:,}".format, "short": short_count}
    environment.globals |= {"say": say, "names": _NAMES}
    return environment.get_template("page.html")


def _patches(job: ReportJob, wanted: dict[str, Settings | None]) -> Iterator[tuple[str, tuple[Export, str]]]:
    """Yield each patch by its name, with the command that runs it in live mode if a patch is not enough."""
    # A report is passed around, so it names no folder.
    is_usual = job.profile is None or job.profile.home.resolve() == LogSource.named(None).path
    home = () if is_usual else ("--home", "FOLDER")
    for name, settings in wanted.items():
        is_repeat = name != "previewed" and settings == job.settings
        if settings and not is_repeat and (changes := changes_for(job.profile, settings)):
            export = export_patch(job.profile, changes, log_format=job.analyst.index.newest_format())
            is_live = needs_live_mode(job.profile, settings)
            yield name, (export, install_command(job.profile, settings, *home) if is_live else "")


def _scatter(trade_off: TradeOff) -> tuple[ChartFrame, TradeOff]:
    savings = [trade_off.spot(point)[0] for point in trade_off.points()]
    extent = math.floor(min(savings)), math.ceil(max(savings))
    return ChartFrame.around(460, 290, extent, trade_off.top), trade_off


def _problems(sessions: list[dict[str, Any]]) -> list[tuple[Message, list[int]]]:
    """Each diagnosis with the numbers of the page's sessions that have it, the commonest first."""
    numbers: dict[Message, list[int]] = {}
    for number, part in enumerate(sessions, 1):
        for headline in dict.fromkeys(finding.headline for finding, _ in part["diagnoses"]):
            numbers.setdefault(headline, []).append(number)
    return sorted(numbers.items(), key=lambda problem: -len(problem[1]))


def _session_part(job: ReportJob, entry: SessionEntry, details: SessionDetails) -> dict[str, Any]:
    series = {str(version): prompts for version, prompts in details.prompts.items()}
    windows, frame = details.windows, None
    if len(windows) > 1:
        top = max(map(max, series.values()))
        # A window far above the prompts would flatten them.
        if min(windows) > 0 and max(windows) <= 3 * top:
            series["window"], top = windows, max(top, *windows)
        frame = ChartFrame.around(920, 220, (1, len(windows)), top)
    largest = sorted(details.items, key=lambda row: -row.tokens[Version.ORIGINAL])[: _LIMITS["items"]]
    index, replayer = job.analyst.index, job.analyst.replayer
    advise = partial(diagnose, profile=job.profile, log_format=index.newest_format())
    return {
        "entry": entry,
        "requests": len(windows),
        "frame": frame,
        "curves": {name: frame.series(values) for name, values in series.items()} if frame else {},
        "resent": {version: sum(prompts) for version, prompts in details.prompts.items()},
        "diagnoses": advise(replayer, index.load(entry), job.settings, index.tool_use, job.check),
        "losses": merged(loss for row in details.items for loss in row.losses),
        "largest": sorted(largest, key=lambda row: row.number),
        "item_count": len(details.items),
    }
