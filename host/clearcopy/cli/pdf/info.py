"""`clearcopy pdf info`."""

from contextlib import closing

from clearcopy.cli.options import File, Json
from clearcopy.cli.output import print_json, printable
from clearcopy.cli.pdf.session import read_facts
from clearcopy.worker.supervisor import Worker


def info(file: File, as_json: Json = False) -> None:
    """Print the pages' number and sizes, the metadata and the protection."""
    with closing(Worker()) as worker:
        facts = read_facts(worker, file).facts
    if as_json:
        print_json(facts)
        return
    sizes = ", ".join(f"{size['width']:g} × {size['height']:g} pt ({size['pages']})" for size in facts["sizes"])
    for name, value in (facts | {"sizes": sizes, "encryption": facts["encryption"] or "none"}).items():
        if value is not None:
            shown = ("yes" if value else "no") if isinstance(value, bool) else printable(str(value))
            print(f"{name.capitalize() + ':':<13}{shown}")
