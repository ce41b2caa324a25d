"""`lanplay doctor`: why peers cannot see or reach each other, and what to do."""

import argparse
import asyncio

from lanplay.cli import flags, output
from lanplay.net.doctor.diagnosis import Finding, Health, examine
from lanplay.store.home import Home
from lanplay.text import Problem, _, mark
from lanplay.web.server.checkup import examine_serving

WAIT_S = 3
LEAST_WAIT_S = 2
"""Any less, and a table that cannot be reached has not had its chance."""
MARKS = {Health.OK: mark("ok"), Health.WARNING: mark("note"), Health.PROBLEM: mark("PROBLEM")}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "address", nargs="?", metavar="HOST:PORT", help=_("a table that should be within reach")
    )
    flags.add_wait(parser, WAIT_S)
    flags.add_interface(parser)


def run(args: argparse.Namespace) -> int:
    findings = asyncio.run(_look(args.interface, args.address, max(args.wait, LEAST_WAIT_S)))
    if args.json:
        output.emit(map(_as_object, findings))
    else:
        print("\n".join(_as_lines(findings)))
    if any(finding.health is Health.PROBLEM for finding in findings):
        raise Problem("Something is in the way: follow the advice above, and try again.")
    return 0


async def _look(interface: str | None, address: str | None, wait_s: float) -> list[Finding]:
    network, serving = await asyncio.gather(
        examine(interface, address, wait_s), examine_serving(Home.find(), interface, wait_s)
    )
    return network + serving


def _as_object(finding: Finding) -> dict[str, object]:
    remedy = finding.remedy
    systems = remedy.systems.items() if remedy else ()
    return {
        "event": "finding",
        "topic": finding.topic,
        "status": finding.health.value,
        "message": finding.message.english,
        "advice": remedy and remedy.anywhere.english,
        "systems": {system.lower(): advice.english for system, advice in systems},
    }


def _as_lines(findings: list[Finding]) -> list[str]:
    width = max(len(_(word)) for word in MARKS.values()) + 2
    lines, given = [], []
    for finding in findings:
        lines.append(f"{_(MARKS[finding.health]):{width}}{finding.message}")
        if finding.remedy and finding.remedy not in given:
            given.append(finding.remedy)
            lines.append(f"{'':{width}}{finding.remedy.anywhere}")
            for system, advice in finding.remedy.systems.items():
                lines.append(f"{'':{width}}  {system:9}{advice}")
    return lines
