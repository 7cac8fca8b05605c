"""LeetCode's problems 51 and 52. `leetcode.py 8` prints the boards, and `leetcode.py 8 count` their number."""

import json
import sys


class Solution:
    def solveNQueens(self, n: int) -> list[list[str]]:
        boards: list[list[str]] = []
        columns: list[int] = []

        def place(row: int) -> None:
            if row == n:
                boards.append(["." * column + "Q" + "." * (n - column - 1) for column in columns])
                return
            for column in range(n):
                if all(column != other and abs(column - other) != row - above for above, other in enumerate(columns)):
                    columns.append(column)
                    place(row + 1)
                    columns.pop()

        place(0)
        return boards

    def totalNQueens(self, n: int) -> int:
        return len(self.solveNQueens(n))


size = int(sys.argv[1])
print(json.dumps(Solution().totalNQueens(size) if sys.argv[2:] == ["count"] else Solution().solveNQueens(size)))
