// LeetCode's problems 51 and 52. `leetcode 8` prints the boards, and `leetcode 8 count` their number.
#include <cstdlib>
#include <iostream>
#include <string>
#include <vector>

using Board = std::vector<std::string>;

class Solution {
public:
    std::vector<Board> solveNQueens(int n) {
        std::vector<Board> boards;
        Board board;
        place(n, 0, 0, 0, board, boards);
        return boards;
    }

    int totalNQueens(int n) { return static_cast<int>(solveNQueens(n).size()); }

private:
    // Each mask has a bit for every square of the next row that a queen attacks in one direction.
    void place(int n, unsigned down, unsigned left, unsigned right, Board& board, std::vector<Board>& boards) {
        if (static_cast<int>(board.size()) == n) return boards.push_back(board);
        for (int column = 0; column < n; ++column) {
            const unsigned bit = 1u << column;
            if ((down | left | right) & bit) continue;
            board.emplace_back(n, '.');
            board.back()[column] = 'Q';
            place(n, down | bit, (left | bit) >> 1, (right | bit) << 1, board, boards);
            board.pop_back();
        }
    }
};

int main(int count, char** arguments) {
    if (count < 2) return 2;
    const int size = std::atoi(arguments[1]);
    if (count > 2) {
        std::cout << Solution().totalNQueens(size) << '\n';
        return 0;
    }
    for (const Board& board : Solution().solveNQueens(size)) {
        for (const std::string& row : board) std::cout << row << '\n';
        std::cout << '\n';
    }
}
