"""`clearcopy doctor`."""

from clearcopy.cli.options import Json
from clearcopy.cli.output import print_json


def doctor(as_json: Json = False) -> None:
    """Check each browser's way to the host, and say how to mend what is broken."""
    from clearcopy.maintenance.doctor import examine

    findings = examine()
    if as_json:
        print_json({"ok": all(finding.state != "broken" for finding in findings), "findings": findings})
        return
    for finding in findings:
        print(f"{finding.state:<7}{finding.subject}: {finding.detail} {finding.cure}".rstrip())
