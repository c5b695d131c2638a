"""`bookshelf calibre-plugin`."""

import json
import shutil
import sys
import sysconfig
import zipfile
from importlib.util import find_spec
from pathlib import Path

import click

from .output import echo, echo_json, json_option

# Calibre imports the zip as calibre_plugins.bookshelf because of this empty file's name.
_IMPORT_NAME = "plugin-import-name-bookshelf.txt"


@click.command("calibre-plugin")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path), default="bookshelf.zip")
@json_option
def calibre_plugin_command(file: Path, as_json: bool) -> None:
    """Write the plugin for Calibre to FILE, which is bookshelf.zip by default."""
    if file.exists() and not _is_plugin(file):
        raise click.ClickException(f"{file} is there already, and is not this plugin.")
    package = find_spec("calibre_bookshelf")  # only Calibre can import it
    assert package and package.origin
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as plugin:
        for module in sorted(Path(package.origin).parent.glob("*.py")):
            plugin.write(module, module.name)
        plugin.writestr(_IMPORT_NAME, "")
        plugin.writestr("installation.json", json.dumps(_installation(), indent=1))
    if as_json:
        echo_json({"file": str(file)})
    else:
        echo(str(file))
        echo("In Calibre, choose Preferences > Plugins > Load plugin from file.", err=True)


def _is_plugin(file: Path) -> bool:
    return zipfile.is_zipfile(file) and zipfile.Path(file, _IMPORT_NAME).exists()


def _installation() -> dict[str, object]:
    """What the plugin needs to know of this Bookshelf, so that no setting is written out twice."""
    from ..research.settings import PRESETS, PROVIDER_SETTINGS, TUNING

    # A program started from the Dock or the Start menu has little on its PATH.
    scripts = sysconfig.get_path("scripts")
    executable = shutil.which("bookshelf", path=scripts) or shutil.which(sys.argv[0])
    return {
        "executable": str(Path(executable).absolute()) if executable else "bookshelf",
        "presets": PRESETS,
        "limits": {
            name: PROVIDER_SETTINGS[name].schema for name in ("timeout_seconds", "context_tokens")
        },
        "tuning": {name: parameter.schema for name, parameter in TUNING.items()},
    }
