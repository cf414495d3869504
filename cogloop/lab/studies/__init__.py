"""The bundled studies. Each module simulates one experiment, and its human figures are in `data/`."""

from pathlib import Path

DATA = Path(__file__).with_name("data")
TUTORIAL = "Second-hand: the table in unit {unit} of the ACT-R tutorial (asmaloney/ACT-R at 8984d96)."
BATTERY = {
    "citation": "Enkavi, A. Z., et al. (2019). Large-scale analysis of test-retest reliabilities of self-regulation"
    " measures. PNAS, 116(12).",
    "provenance": "Means of half the people in the authors' retest data (IanEisenberg/Self_Regulation_Ontology at"
    " 1e6af68).",
}
