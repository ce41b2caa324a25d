"""`lanplay watch`: look on, without a seat."""

import argparse

from lanplay.cli import finding, fronts


def add_arguments(parser: argparse.ArgumentParser) -> None:
    finding.add_arguments(parser)


def run(args: argparse.Namespace) -> int:
    return fronts.play(finding.search_for(args, watching=True), args)
