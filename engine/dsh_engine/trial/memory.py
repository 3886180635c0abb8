"""The trials that have been run, for Tune to go by, and the logs of the latest ones."""

import shutil
from collections.abc import Iterable
from pathlib import Path

import msgspec
import platformdirs

from dsh_engine.files import changing_own_file, make_own_folder, read_own_json, save_own_file
from dsh_engine.messages import InspectorError, say
from dsh_engine.settings.disclosure import LIVE_SECTIONS
from dsh_engine.settings.sections import Settings
from dsh_engine.settings.validation import all_values
from dsh_engine.trial.result import Result, Verdict

FORMAT_VERSION = 1
_KEPT_RESULTS, _KEPT_LOGS = 50, 5


class Trials(msgspec.Struct, frozen=True):
    """The results, oldest first."""

    version: int = FORMAT_VERSION
    trials: tuple[Result, ...] = ()

    def last(self, provider: str, model: str, settings: Settings) -> Result | None:
        """The latest trial of just these settings. One that came to no verdict does not hide one that did."""
        of_model = [one for one in self.trials if (one.provider, one.model) == (provider, model)]
        tried = tried_values(settings) if of_model else {}
        same = [one for one in reversed(of_model) if one.settings == tried]
        return next((one for one in same if one.verdict is not Verdict.UNKNOWN), same[0] if same else None)


def tried_values(settings: Settings) -> dict[str, object]:
    """The settings that a trial's outcome depends on."""
    values = all_values(settings).items()
    return {name: value for name, value in values if name.partition(".")[0] in LIVE_SECTIONS or name == "model.window"}


def trials_path() -> Path:
    return platformdirs.user_data_path("dsh-inspector", appauthor=False) / "trials.json"


def logs_folder(result: Result) -> Path:
    return _logs_root() / Path(result.id).name


def load_trials() -> Trials:
    """Read the stored trials. A file that cannot be read is an error, so that it is never written over."""
    path = trials_path()
    try:
        return msgspec.convert(read_own_json(path, FORMAT_VERSION), Trials)
    except FileNotFoundError:
        return Trials()
    except (OSError, ValueError, msgspec.ValidationError) as error:
        cause = str(error).rstrip(".")
        raise InspectorError(say("Cannot read the trials in {file}: {cause}.", file=str(path), cause=cause)) from None


def remember(result: Result, logs: Iterable[Path]) -> None:
    """Store the result and its sessions' logs, and drop the logs of older trials."""
    with changing_own_file(trials_path()):
        results = (*load_trials().trials, result)[-_KEPT_RESULTS:]
        for folder in (_logs_root(), logs_folder(result)):
            make_own_folder(folder)
        for log in logs:
            save_own_file(logs_folder(result) / log.parent.name / log.name, log.read_bytes())
        save_own_file(trials_path(), msgspec.json.format(msgspec.json.encode(Trials(trials=results))) + b"\n")
        for old in results[:-_KEPT_LOGS]:
            shutil.rmtree(logs_folder(old), ignore_errors=True)


def _logs_root() -> Path:
    return trials_path().with_name("trials")
