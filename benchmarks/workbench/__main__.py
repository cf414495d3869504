"""WorkBench with no model. The agent sees each request and the tools, never the tables or the answers."""

import argparse
from pathlib import Path

from benchmarks import harness
from benchmarks.workbench.runner import measure

parser = argparse.ArgumentParser(prog="python -m benchmarks.workbench", description=__doc__)
parser.add_argument("--data", type=Path, required=True, help="a folder with sandbox/ and tasks.csv")
parser.add_argument(
    "--predictions", type=Path, metavar="OUT.csv", help="write each task's calls to this file"
)
parser.add_argument("--score", type=Path, metavar="IN.csv", help="score these predictions instead of running")
parser.add_argument(
    "--templates", default="all", help="all, development, set-aside, or numbers such as 1,2,4"
)
parser.add_argument("--show-failures", action="store_true", help="list the tasks that went wrong")
harness.main(measure, parser)
