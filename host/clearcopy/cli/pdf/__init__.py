"""`clearcopy pdf`: tools for whole pages."""

import typer

from clearcopy.cli.pdf import crop, images, info, merge, protect, split

app = typer.Typer(help="Describe, split, merge, crop, encrypt or draw a PDF's pages.", no_args_is_help=True)
app.command()(info.info)
app.command()(split.split)
app.command()(merge.merge)
app.command()(crop.crop)
app.command()(protect.encrypt)
app.command()(protect.decrypt)
app.command()(images.images)
