"""A drill's results as tables, as JSON and as JUnit XML."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple
from xml.etree import ElementTree

from onceward.drills.drill.fault_trials import format_states
from onceward.drills.drill.runner import DrillResults, FaultTrialResult
from onceward.drills.drill.workflow_trials import WorkflowTrialResult

_HEADINGS = ("Fault", "Call", "States", "The agent gets", "Sent", "Effects", "Unprotected", "Verdict")


def text_lines(results: DrillResults, seed: int) -> Iterator[str]:
    """The tables are Markdown, and hold nothing that differs from one run to the next."""
    for title, kills in (("With the proxy running", False), ("After a crash", True)):
        if shown := [result for result in results.of_calls if result.cell.fault.kills == kills]:
            yield from (title, "", *_table_of_calls(shown), "")
    for title, sheets in groupby(results.of_exercises, key=lambda sheet: sheet.title):
        yield from (title, "", *_table_of_exercises(list(sheets)), "")
    failed = [case for case in _cases(results) if case.problems]
    for case in failed:
        yield f"FAILED {case.label} (workflow {case.workflow})"
        yield from (f"  {problem}" for problem in case.problems)
    yield f"{sum(results.verdicts)} passed, {len(failed)} failed, with --seed {seed}."


def as_json(results: DrillResults, seed: int) -> dict[str, Any]:
    exercises = [
        {"title": sheet.title, "name": sheet.name, "workflow": sheet.workflow, **sheet.seen}
        | {"passed": not sheet.problems, "problems": sheet.problems}
        for sheet in results.of_exercises
    ]
    trials = [_described(result) for result in results.of_calls]
    return {"passed": all(results.verdicts), "seed": seed, "trials": trials, "exercises": exercises}


def as_junit(results: DrillResults, seed: int) -> bytes:
    counts = {"tests": len(results.verdicts), "failures": results.verdicts.count(False), "errors": 0}
    root = ElementTree.Element("testsuites")
    suite = ElementTree.SubElement(
        root, "testsuite", {"name": "onceward drill"} | {name: str(count) for name, count in counts.items()}
    )
    ElementTree.SubElement(
        ElementTree.SubElement(suite, "properties"), "property", name="seed", value=str(seed)
    )
    for case in _cases(results):
        element = ElementTree.SubElement(
            suite,
            "testcase",
            classname=_xml_text(case.group),
            name=_xml_text(case.name),
            time=f"{case.duration_s:.3f}",
        )
        if problems := [_xml_text(problem) for problem in case.problems]:
            ElementTree.SubElement(element, "failure", message=problems[0]).text = "\n".join(problems)
    ElementTree.indent(root)
    return bytes(ElementTree.tostring(root, encoding="utf-8", xml_declaration=True))


class _Case(NamedTuple):
    group: str
    name: str
    label: str
    workflow: str
    problems: list[str]
    duration_s: float


def _cases(results: DrillResults) -> Iterator[_Case]:
    for result in results.of_calls:
        call, fault, found = _call(result), result.cell.fault.name, result.protected
        yield _Case(call, fault, f"{fault} on {call}", found.workflow, result.problems, found.duration_s)
    for sheet in results.of_exercises:
        label = f'{sheet.name} in "{sheet.title}"'
        yield _Case(sheet.title, sheet.name, label, sheet.workflow, sheet.problems, sheet.duration_s)


def _described(result: FaultTrialResult) -> dict[str, Any]:
    seen, control = result.protected.seen, result.control and result.control.seen
    return {
        "scenario": result.cell.scenario_name,
        "call": result.cell.step,
        "fault": result.cell.fault.name,
        "workflow": result.protected.workflow,
        "states": list(seen.states) if seen else [],
        "answer": seen.answer if seen else None,
        "sent": seen.deliveries if seen else None,
        "effects": seen.effects if seen else None,
        "unprotected_effects": control.effects if control else None,
        "passed": not result.problems,
        "problems": result.problems,
    }


def _table_of_calls(results: Sequence[FaultTrialResult]) -> Iterator[str]:
    rows = [list(_HEADINGS), *map(_row, results)]
    has_controls = results[0].control is not None
    return _table([each for each in zip(*rows, strict=True) if has_controls or each[0] != "Unprotected"])


def _table_of_exercises(sheets: Sequence[WorkflowTrialResult]) -> Iterator[str]:
    rows = [
        {"trial": sheet.name, **sheet.seen, "verdict": "FAILED" if sheet.problems else "ok"}
        for sheet in sheets
    ]
    fullest = max(rows, key=len)
    return _table(
        [(key.replace("_", " ").capitalize(), *(str(row.get(key, "-")) for row in rows)) for key in fullest]
    )


def _table(columns: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in columns]
    heading, *body = zip(*columns, strict=True)
    for row in (heading, tuple("-" * width for width in widths), *body):
        yield f"| {' | '.join(map(str.ljust, row, widths))} |"


def _row(result: FaultTrialResult) -> list[str]:
    trial = _described(result)
    measured = [trial[name] for name in ("answer", "sent", "effects", "unprotected_effects")]
    return [
        trial["fault"],
        _call(result),
        format_states(trial["states"]) or "-",
        *("-" if value is None else str(value) for value in measured),
        "FAILED" if result.problems else "ok",
    ]


def _call(result: FaultTrialResult) -> str:
    return f"{result.cell.scenario_name}.{result.cell.step}"


def _xml_text(text: str) -> str:
    """XML has no way to write most control characters, and a problem may quote an upstream."""
    return "".join(each if each.isprintable() else " " for each in text)
