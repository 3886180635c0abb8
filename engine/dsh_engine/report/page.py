"""The HTML page. It has no script and loads nothing."""

import time
from collections.abc import Callable, Iterator
from functools import cache
from operator import attrgetter
from typing import NamedTuple

import jinja2

from dsh_engine.diagnosis.remedies import Diagnosis, diagnose
from dsh_engine.index.session import Session, SessionEntry
from dsh_engine.losses.model import REASON_NAMES, Loss, merged
from dsh_engine.messages import Message, say
from dsh_engine.profiles.export import Export, export_patch
from dsh_engine.report.charts import ChartFrame
from dsh_engine.report.items import ItemRow, item_rows
from dsh_engine.report.job import ReportJob
from dsh_engine.report.money import money_part
from dsh_engine.settings.sections import Settings
from dsh_engine.shorten.plan import Version
from dsh_engine.text.controls import visible
from dsh_engine.text.units import short_count
from dsh_engine.tuning.advice import Verdict, changes_for, exemption_for, recommend
from dsh_engine.tuning.sweep import Point, Sweep
from dsh_resources import FOLDER

_LIMITS = {"sessions": 20, "losses": 50, "items": 200}
_CURVES = (Version.ORIGINAL, Version.RECORDED, Version.BOTH)
# Of the settings that are compared, the versions, and the window's line.
_NAMES = {
    "Off": say("Off"),
    "Current": say("Current"),
    "Recommended": say("Recommended"),
    "original": say("Original"),
    "budgeted": say("Budgeted"),
    "compressed": say("Compressed"),
    "both": say("All savings"),
    "recorded": say("As recorded"),
    "window": say("Window"),
}


class _Scatter(NamedTuple):
    frame: ChartFrame
    frontier: str
    points: list[tuple[Point, float, float]]


class _SessionPart(NamedTuple):
    """`items` are the largest, in their order."""

    entry: SessionEntry
    requests: int
    frame: ChartFrame | None
    curves: dict[str, str]
    resent: dict[Version, int]
    diagnoses: list[Diagnosis]
    losses: list[tuple[Loss, list[Version]]]
    items: list[ItemRow]
    item_count: int


def report_page(job: ReportJob) -> str:
    sweep = job.tuner.sweep(job.entries, job.settings, job.pins, job.on_progress, job.check)
    advice = recommend(sweep)
    compared = {"Off": sweep.off, "Current": sweep.current}
    if advice.verdict is Verdict.SHORTEN and advice.point:
        compared["Recommended"] = advice.point
    patches = {"current": job.settings, "recommended": advice.point and advice.point.choice.applied_to(job.settings)}
    uncut, current = (sweep.in_each_session(point.choice) for point in (sweep.off, sweep.current))
    trouble = {key: (uncut[key].failed, current[key].losses) for key in uncut}
    detailed = sorted(job.entries, key=lambda entry: trouble.get(entry.key, ()), reverse=True)
    return _template(job.translate).render(
        language=job.language,
        money=money_part(job),
        with_text=job.with_text,
        date=time.strftime("%Y-%m-%d"),
        model=job.settings.model,
        profile=job.profile and job.profile.name,
        advice=advice,
        sweep=sweep,
        compared=compared,
        scatters={cost: _scatter(sweep, cost) for cost in ("losses", "failed")},
        tools=[(row, exemption_for(row)) for row in sweep.tools(sweep.current.choice)],
        patches=dict(_patches(job, patches)),
        session_count=len(job.entries),
        sessions=[_session_part(job, session) for session in job.sessions(detailed[: _LIMITS["sessions"]])],
        limits=_LIMITS,
        reason_names=REASON_NAMES,
    )


@cache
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


def _patches(job: ReportJob, wanted: dict[str, Settings | None]) -> Iterator[tuple[str, Export]]:
    for name, settings in wanted.items():
        if (
            settings
            and (name == "current" or settings != job.settings)
            and (changes := changes_for(job.profile, settings))
        ):
            yield name, export_patch(job.profile, changes)


def _scatter(sweep: Sweep, cost_name: str) -> _Scatter:
    cost = attrgetter(cost_name)
    frame = ChartFrame.around(460, 290, [point.resent for point in sweep.points], max(map(cost, sweep.points)))
    distinct = {(point.resent, cost(point)): point for point in reversed(sweep.points)}
    points = [(point, frame.x.place(x), frame.y.place(y)) for (x, y), point in distinct.items()]
    return _Scatter(frame, frame.line(sweep.staircase(cost)), points)


def _session_part(job: ReportJob, session: Session) -> _SessionPart:
    replayer = job.tuner.replayer
    replays = {version: replayer.replay(session, version, job.settings, job.check) for version in _CURVES}
    series = {str(version): replay.prompt.tolist() for version, replay in replays.items()}
    count, frame = len(series[Version.BOTH]), None
    if count > 1:
        top, window = max(map(max, series.values())), replays[Version.BOTH].limits.window
        # A window far above the prompts would flatten them.
        if window.min() > 0 and window.max() <= 3 * top:
            series["window"], top = window.tolist(), max(top, int(window.max()))
        frame = ChartFrame.around(920, 220, (1, count), top)
    rows = list(item_rows(job, session))
    largest = sorted(rows, key=lambda row: -row.tokens[Version.ORIGINAL])[: _LIMITS["items"]]
    return _SessionPart(
        session.entry,
        count,
        frame,
        {name: frame.series(values) for name, values in series.items()} if frame else {},
        {version: replay.resent for version, replay in replays.items()},
        diagnose(replayer, session, job.settings, job.tuner.index.tool_use, job.check),
        merged(loss for row in rows for loss in row.losses),
        sorted(largest, key=lambda row: row.item.number),
        len(rows),
    )
