"""What a library remembers from one build to the next: the paths given, and its config."""

import os
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from ..errors import BookshelfError
from ..listener import Listener
from ..settings import CONFIG_NAME, Settings, config_beside, load_settings
from .absences import mount_points
from .ledger import Ledger, Place
from .origins import Origins
from .sources.discover import Given, Search
from .sources.source import Source, real_place

_BESIDE = Path(CONFIG_NAME)  # not absolute, as that file moves with its library


def remember_search(ledger: Ledger, paths: Iterable[Given], search: Search) -> None:
    for path in filter(os.path.exists, paths):
        ledger.given_paths.put(Place(Path(path).absolute()))
    for point in mount_points(search):
        ledger.mount_points.put(Place(point))


def remember_config(ledger: Ledger, library: Path, settings: Settings) -> None:
    """Note the file that keeps books out, if one does."""
    if settings.replaces_exclusions:
        for path in ledger.excluding_configs.keys() - {settings.named_file}:
            ledger.excluding_configs.drop(path)
        if settings.named_file and settings.keeps_books_out:
            ledger.excluding_configs.put(Place(settings.named_file))
    elif not settings.named_file and config_beside(library).exists():
        if settings.keeps_books_out:
            ledger.excluding_configs.put(Place(_BESIDE))
        else:
            ledger.excluding_configs.drop(_BESIDE)


def settings_in_force(
    settings: Settings, library: Path, ledger: Ledger, listener: Listener
) -> Settings:
    if settings.replaces_exclusions:
        return settings
    return with_earlier_exclusions(settings, library, ledger, listener)


def with_earlier_exclusions(
    settings: Settings, library: Path, ledger: Ledger, listener: Listener
) -> Settings:
    """To lose a config, forget --config or name one for another purpose publishes nothing more."""
    paths = ledger.excluding_configs.keys() - {_BESIDE}
    beside = config_beside(library.absolute())
    is_passed_over = beside.exists() and settings.named_file and not settings.replaces_exclusions
    is_lost = not beside.exists() and _BESIDE in ledger.excluding_configs
    if is_passed_over or is_lost:
        paths.add(beside)
    for path in sorted(paths - {settings.named_file}):
        try:
            earlier = load_settings(library, path)
        except BookshelfError as error:
            raise BookshelfError(
                f"{error.message} An earlier build took its exclusions from that file.",
                code=error.code,
                hint="Restore it, or name another with --config. An empty file excludes nothing.",
            ) from error
        if earlier.keeps_books_out:
            listener.note(f"The exclusions in {path} still apply.")
        settings = replace(
            settings,
            rules=tuple(dict.fromkeys(settings.rules + earlier.rules)),
            exclude_paths=tuple(dict.fromkeys(settings.exclude_paths + earlier.exclude_paths)),
        )
    return settings


def sources_given_before(
    search: Search, ledger: Ledger, settings: Settings, listener: Listener
) -> list[Source]:
    """A path that is gone is no error here. The books that came from it are reported as kept."""
    paths = sorted(ledger.given_paths)
    entries = ledger.live_entries()
    if not paths and not entries:
        raise BookshelfError(
            "No path was given, now or before.",
            code="no-paths",
            hint="Name a file, a folder or a Calibre library: `bookshelf build PATH`.",
        )
    found = search.sources(paths)
    for path in paths:
        if real_place(path) in search.missing:
            listener.note(f"{path} cannot be found. To stop looking: `build --forget PATH`.")
    # An earlier version did not note the paths, so its books are looked for one by one.
    origins = Origins(ledger, settings.limits)
    met = {source.origin for source in found}
    unmet = [
        entry for entry in entries if entry.origin not in met and not search.covers(entry.path)
    ]
    if others := list(filter(None, map(origins.source_of, unmet))):
        listener.note(
            f"Books from no remembered path: {len(others)}. They are kept up to date. "
            "To follow their folder or Calibre library too, name it once."
        )
    return [
        replace(source, is_named=False)
        for source in (*found, *others)
        if source.path not in search.missing
    ]


def forget_paths(ledger: Ledger, paths: Iterable[Given]) -> None:
    for path in paths:
        same = [each for each in ledger.given_paths if each.resolve() == Path(path).resolve()]
        if not same:
            listed = ", ".join(map(str, sorted(ledger.given_paths))) or "none"
            raise BookshelfError(
                f"{path} is not among the paths given before.",
                code="not-found",
                hint=f"They are: {listed}.",
            )
        for each in same:
            ledger.given_paths.drop(each)
