"""Runs the trials of a game, on one core or many, and looks for shorter ways to what they found."""

import multiprocessing
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial

from spieltisch.api.game import AnyGame
from spieltisch.conformance.faults import Finding, Findings
from spieltisch.conformance.kept import kept_faults
from spieltisch.conformance.replaying import hash_seed_findings
from spieltisch.conformance.report import Report
from spieltisch.conformance.trial import Bench, Invariant, Trial
from spieltisch.conformance.wording import Wording

_RECORDED_MATCHES = 13
_SHORTENING_MATCHES = 12
_SHORTENING_SECONDS = 3
_SHARES = 5
"""Under a limit of time, one match gets this part of it at most."""


def check(
    game: type[AnyGame],
    matches: int = 100,
    *,
    seed: int = 0,
    invariant: Invariant | None = None,
    seconds: float | None = None,
    jobs: int = 1,
    progress: Callable[[], object] = lambda: None,
) -> Report:
    """Play `matches` matches, or fewer once a rule is broken or `seconds` of CPU time are spent on play."""
    bench, report = _open(game, seed, invariant)
    if jobs > 1 and seconds is None:
        parts = _in_parallel(bench, matches, jobs)
    else:
        parts = _in_turn(bench, matches, seconds or float("inf"))
    for part in parts:
        _merge(report, bench, part)
        progress()
        if _broken_rules(bench):
            break
    if not report.matches and not _broken_rules(bench):
        message = "no match could be set up: all options were refused, or no starter puzzle fits them"
        bench.findings.add(Finding("crash", message))
    _shorten(bench)
    return _close(report, bench, brief=seconds is not None)


def check_match(game: type[AnyGame], number: int, *, seed: int = 0, until: int | None = None) -> Report:
    """Play one match of a run again, thoroughly, and stop after `until` inputs."""
    bench, report = _open(game, seed, None)
    trial = Trial(bench, number, thorough=True, until=until)
    trial.run()
    _merge(report, bench, _summary(trial))
    return _close(report, bench, brief=False)


def _open(game: type[AnyGame], seed: int, invariant: Invariant | None) -> tuple[Bench, Report]:
    bench = Bench(game, seed, invariant, Wording(game))
    for fault in (*bench.wording.declared(), *kept_faults(game)):
        bench.findings.add(Finding(fault.check, fault.message, fault.subject))
    return bench, Report(game.id, seed)


def _close(report: Report, bench: Bench, brief: bool) -> Report:
    # A game that crashes or keeps state of its own would fail here too, for a reason that misleads.
    if report.records and not _broken_rules(bench):
        for finding in hash_seed_findings(bench.game, report.records, brief):
            bench.findings.add(finding)
    report.findings = bench.findings.listed()
    return report


def _broken_rules(bench: Bench) -> list[Finding]:
    """Missing texts and pictures stop no run, so that one run lists them all."""
    return [f for f in bench.findings.listed() if f.match is not None and f.check not in ("texts", "assets")]


def _summary(trial: Trial) -> Report:
    bench = trial.bench
    report = Report(bench.game.id, bench.seed, findings=bench.findings.listed())
    if trial.started:
        match = trial.match
        report.matches, report.finished, report.inputs = 1, int(bool(match.outcome)), len(match.inputs)
        if trial.thorough or trial.number < _RECORDED_MATCHES:
            report.records[trial.number] = match.record()
    return report


def _merge(report: Report, bench: Bench, part: Report) -> None:
    report.matches += part.matches
    report.finished += part.finished
    report.inputs += part.inputs
    report.records |= part.records
    for finding in part.findings:
        bench.findings.add(finding)


def _in_turn(bench: Bench, matches: int, seconds: float) -> Iterator[Report]:
    end = time.process_time() + seconds
    for number in range(matches):
        trial = Trial(bench, number)
        trial.run(min(end, time.process_time() + seconds / _SHARES))
        yield _summary(trial)
        if time.process_time() > end:
            return


def _in_parallel(bench: Bench, matches: int, jobs: int) -> Iterator[Report]:
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"))
    try:
        yield from pool.map(partial(_in_worker, bench.game, bench.seed, bench.invariant), range(matches))
    finally:
        pool.shutdown(cancel_futures=True)


@cache
def _workers_bench(game: type[AnyGame], seed: int, invariant: Invariant | None) -> Bench:
    return Bench(game, seed, invariant, Wording(game))


def _in_worker(game: type[AnyGame], seed: int, invariant: Invariant | None, number: int) -> Report:
    trial = Trial(_workers_bench(game, seed, invariant), number)
    trial.bench.findings = Findings()
    trial.run()
    return _summary(trial)


def _shorten(bench: Bench) -> None:
    """Look closely at the beginnings of the failed matches and of a few others."""
    failed = [finding.match for finding in _broken_rules(bench) if finding.match is not None]
    end = time.process_time() + _SHORTENING_SECONDS
    for number in dict.fromkeys((*failed, *range(_SHORTENING_MATCHES))):
        longest = max((f.length for f in _broken_rules(bench) if f.check != "ending"), default=0)
        if longest <= 1 or time.process_time() > end:
            return
        Trial(bench, number, thorough=True, until=longest - 1).run(end)
