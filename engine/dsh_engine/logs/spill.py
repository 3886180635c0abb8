"""Reading the file to which dsh spilled a long result. Its path comes from a log, so this runs only on request."""

from pathlib import Path

from dsh_engine.logs.limits import MAX_ROW_BYTES, MIB
from dsh_engine.messages import InspectorError, say, system_cause


def read_spill_file(path: str) -> str:
    file = Path(path)
    try:
        # Merely looking at a network path would contact its host.
        if path.replace("\\", "/").startswith("//") or not file.is_absolute() or not file.is_file():
            raise InspectorError(
                say("{file} is not on this computer any more. dsh deletes these files after 30 days.", file=path)
            )
        if file.stat().st_size > MAX_ROW_BYTES:
            raise InspectorError(say("{file} is larger than {limit} MiB.", file=path, limit=MAX_ROW_BYTES // MIB))
        return file.read_bytes().decode(errors="replace")
    except OSError as error:
        raise InspectorError(say("Cannot read {file}: {cause}.", file=path, cause=system_cause(error))) from None
