"""Prints every solution for the size on standard input, as a sorted list of permutations."""


def extend(rows: list[int], size: int) -> list[list[int]]:
    """The solutions that begin with these rows, one for each column so far."""
    if len(rows) == size:
        return [rows]
    column = len(rows)
    safe = [
        row
        for row in range(1, size + 1)
        if all(row != other and abs(row - other) != column - earlier for earlier, other in enumerate(rows))
    ]
    return [solution for row in safe for solution in extend([*rows, row], size)]


print(extend([], int(input())))
