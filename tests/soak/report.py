"""The counts of a storm, as Markdown tables."""

from tests.soak.books import BROKEN, DOUBLED, LOST, UNTRUE


def counts(storm, disruptions):
    books = storm.books
    totals = {
        "Writes finished": books.finished,
        "Of those, writes that met an injected fault": books.finished_faulted,
        "Writes made once more at the end": storm.repeated,
        "Calls to the replicas": books.answers.total(),
        "Writes that reached the upstream, with resends": storm.provider.writes,
        "Probes": storm.provider.probes,
        "Effects": sum(books.effects),
        **disruptions,
        "Doubled effects": books.violations[DOUBLED],
        "Untrue answers": books.violations[UNTRUE],
        "Lost writes": books.violations[LOST],
        "Holds, tracebacks and unexpected answers": books.violations[BROKEN],
    }
    endings = [(*ending, count) for ending, count in sorted(books.endings.items(), key=str)]
    tables = [
        _table(("", "Count"), totals.items()),
        _table(("Fault", "Times injected"), books.faults.most_common()),
        _table(("Answer", "Calls"), books.answers.most_common()),
        _table(("Route", "State in the ledger", "Effects", "Writes"), endings)
        if endings
        else "The run ended before the ledger was compared with the upstream's books.",
    ]
    return "\n\n".join([*tables, *books.examples])


def _table(heads, rows):
    lines = [[f"{cell:,}" if isinstance(cell, int) else str(cell) for cell in row] for row in (heads, *rows)]
    lines.insert(1, ["---"] * len(heads))
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)
