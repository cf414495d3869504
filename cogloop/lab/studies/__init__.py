"""The bundled studies. Each module simulates one experiment, and its human figures are in `data/`."""

from pathlib import Path

DATA = Path(__file__).with_name("data")
TUTORIAL = "Second-hand: the table in unit {unit} of the ACT-R tutorial (asmaloney/ACT-R at 8984d96)."
