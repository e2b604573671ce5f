"""The conformance kit: seeded random matches that find a game's faults. See docs/checking.md."""

from spieltisch.conformance.faults import Finding
from spieltisch.conformance.report import Report
from spieltisch.conformance.running import check, check_match
from spieltisch.conformance.trial import Invariant

__all__ = ["Finding", "Invariant", "Report", "check", "check_match"]
