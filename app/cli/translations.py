"""The command that makes and updates translation files."""

from pathlib import Path

import click
from babel import localedata
from babel.messages.pofile import PoFileError

import app
from app.ops import extraction


@click.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(dir_okay=False, path_type=Path))
@click.option(
    "--source",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    default=Path(app.__file__).parent,
    help="An add-on game's folder, to collect its texts in place of the site's.",
)
def translate(files: tuple[Path, ...], source: Path) -> None:
    """Make or update PO files, such as nl.po, so that they list every text to translate."""
    for file in files:
        if file.suffix != ".po" or not localedata.exists(file.stem):
            raise click.BadParameter(f"Name {file} after its language, as in nl.po or pt_BR.po.")
    template = extraction.collect_texts(source)
    for file in files:
        try:
            missing = extraction.update_file(file, template)
        except (OSError, ValueError, PoFileError) as error:
            raise click.ClickException(f"{file} cannot be updated: {error}") from None
        click.echo(f"{file}: {missing:,} of {len(template):,} texts are still to translate.")
