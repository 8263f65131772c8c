"""The `initializationOptions` that an editor may send."""

from typing import Any

from fstlib import MorphError

from ..diagnostics import did_you_mean

_LISTS = ("sources", "without", "boundaries")
_WANTED = {
    **dict.fromkeys(_LISTS, "a list of strings"),
    "resolve": "true or false",
    "maxStates": "a positive whole number",
}


def read_settings(given: object) -> dict[str, Any]:
    """As the keywords of `Project`, with `sources`. An empty list counts as not given."""
    if given and not isinstance(given, dict):
        raise MorphError("initializationOptions must be an object")
    settings = {}
    for key, value in given.items() if isinstance(given, dict) else ():
        if key not in _WANTED:
            hint = did_you_mean(key, _WANTED, f"the settings are {', '.join(_WANTED)}")
            raise MorphError(f"no setting is named `{key}`; {hint}")
        if key in _LISTS:
            fits = isinstance(value, list) and all(isinstance(item, str) for item in value)
        else:
            fits = type(value) is bool if key == "resolve" else type(value) is int and value > 0
        if not fits:
            raise MorphError(f"the setting `{key}` must be {_WANTED[key]}")
        if value:
            settings["max_states" if key == "maxStates" else key] = value
    return settings
