"""Measures of association, as SQL. `both` is how often two things of counts `a` and `b` meet."""


def log_likelihood(both: str, a: str, b: str, total: str) -> str:
    """Dunning's G² of the two-by-two table. It is negative where they meet less than by chance."""
    both, a, b, total = (f"({each})::DOUBLE" for each in (both, a, b, total))
    cells = (
        (both, a, b),
        (f"({a} - {both})", a, f"({total} - {b})"),
        (f"({b} - {both})", f"({total} - {a})", b),
        (f"({total} - {a} - {b} + {both})", f"({total} - {a})", f"({total} - {b})"),
    )
    parts = (
        f"CASE WHEN {seen} > 0 THEN {seen} * ln({seen} * {total} / ({row} * {column})) ELSE 0 END"
        for seen, row, column in cells
    )
    return f"2 * sign({both} * {total} - {a} * {b}) * ({' + '.join(parts)})"


def measures(both: str, a: str, b: str, total: str) -> dict[str, str]:
    expected = f"({a}::DOUBLE * {b} / {total})"
    return {
        "log_likelihood": log_likelihood(both, a, b, total),
        "pmi": f"log2({both} / {expected})",
        "t_score": f"({both} - {expected}) / sqrt({both})",
        "log_dice": f"14 + log2(2 * {both} / ({a} + {b}))",
    }


MEASURES = tuple(measures("", "", "", ""))
